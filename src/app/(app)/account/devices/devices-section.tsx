import { useMutation, useQuery } from "@tanstack/react-query";
import { Monitor, QrCode, Smartphone } from "lucide-react";
import { useState } from "react";
import { type Outputs, trpc } from "@/components/platform/data/trpc";
import { Badge } from "@/components/platform/ui/badge";
import { Button } from "@/components/platform/ui/button";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { Row, Section } from "@/components/platform/ui/settings";
import { AddDevice } from "./add-device";

type Device = Outputs["device"]["list"][number];

function Facts({ address, signedInAt, usedAt, isCurrent }: Device) {
  return (
    <>
      {address && `${address} · `}signed in <RelativeTime date={signedInAt} />
      {!isCurrent && usedAt.slice(0, 16) !== signedInAt.slice(0, 16) && (
        <>
          {" · "}used <RelativeTime date={usedAt} />
        </>
      )}
    </>
  );
}

export function DevicesSection() {
  const list = useQuery(trpc.device.list.queryOptions());
  const refresh = { onSuccess: () => list.refetch() };
  const signOut = useMutation(trpc.device.signOut.mutationOptions(refresh));
  const signOutOthers = useMutation(trpc.device.signOutOthers.mutationOptions(refresh));
  const [isAdding, setIsAdding] = useState(false);
  const devices = list.data ?? [];
  return (
    <>
      <Section
        title="Devices"
        description="Where you are signed in. A device that you sign out loses access at once."
        action={
          <Button variant="primary" icon={QrCode} onClick={() => setIsAdding(true)}>
            Add a device
          </Button>
        }
      >
        {list.isPending && <p className="text-muted">Loading…</p>}
        {devices.map((device) => {
          const { id, name, isMobile, isCurrent } = device;
          const Icon = isMobile ? Smartphone : Monitor;
          return (
            <Row key={id} leading={<Icon className="text-faint" />} label={name} description={<Facts {...device} />}>
              {isCurrent ? (
                <Badge tone="success">This device</Badge>
              ) : (
                <Button
                  size="sm"
                  aria-label={`Sign out ${name}`}
                  busy={signOut.isPending && signOut.variables.id === id}
                  onClick={() => signOut.mutate({ id })}
                >
                  Sign out
                </Button>
              )}
            </Row>
          );
        })}
        {devices.length > 2 && (
          <div>
            <Button size="sm" variant="danger" busy={signOutOthers.isPending} onClick={() => signOutOthers.mutate()}>
              Sign out all other devices
            </Button>
          </div>
        )}
      </Section>
      <ErrorNotice error={list.error ?? signOut.error ?? signOutOthers.error} />
      {isAdding && <AddDevice onClose={() => setIsAdding(false)} />}
    </>
  );
}
