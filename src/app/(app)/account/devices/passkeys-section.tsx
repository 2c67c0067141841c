import { useMutation } from "@tanstack/react-query";
import { Fingerprint, Plus } from "lucide-react";
import { useState } from "react";
import { addPasskey, obstacleToPasskeys } from "@/components/identity/account/passkeys";
import { type Outputs, trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { Row, Section } from "@/components/platform/ui/settings";

export type MethodsProps = Outputs["signIn"]["methods"] & { onChange: () => Promise<unknown> };

export function PasskeysSection({ url, passkeys, onChange }: MethodsProps) {
  const obstacle = obstacleToPasskeys(url);
  const [removing, setRemoving] = useState<MethodsProps["passkeys"][number]>();
  const add = useMutation({ mutationFn: addPasskey, onSuccess: () => onChange() });
  const remove = useMutation(
    trpc.signIn.removePasskey.mutationOptions({ onSuccess: () => onChange().then(() => setRemoving(undefined)) }),
  );
  return (
    <>
      <Section
        title="Passkeys"
        description="Sign in with a fingerprint, a face or a PIN in place of your password."
        action={
          <Button icon={Plus} busy={add.isPending} disabledReason={obstacle} onClick={() => add.mutate()}>
            Add a passkey
          </Button>
        }
      >
        {add.error && (
          <div>
            <ErrorNotice error={add.error} />
          </div>
        )}
        {passkeys.length === 0 && (
          <p className="text-muted">{obstacle ?? "None yet. Add one on a device that you own."}</p>
        )}
        {passkeys.map((passkey) => (
          <Row
            key={passkey.id}
            leading={<Fingerprint className="text-faint" />}
            label={passkey.name}
            description={
              <>
                {passkey.backedUp ? "Synced" : "On one device"} · added <RelativeTime date={passkey.createdAt} />
              </>
            }
          >
            <Button size="sm" aria-label={`Remove the passkey ${passkey.name}`} onClick={() => setRemoving(passkey)}>
              Remove
            </Button>
          </Row>
        ))}
      </Section>
      {removing && (
        <ConfirmDialog
          title={`Remove ${removing.name}?`}
          action="Remove passkey"
          mutation={remove}
          onConfirm={() => remove.mutate({ id: removing.id })}
          onClose={() => {
            setRemoving(undefined);
            remove.reset();
          }}
        >
          It will no longer sign you in. Devices that are signed in stay signed in.
        </ConfirmDialog>
      )}
    </>
  );
}
