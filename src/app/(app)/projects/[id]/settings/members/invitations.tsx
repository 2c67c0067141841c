import { useMutation, useQuery } from "@tanstack/react-query";
import { Link2 } from "lucide-react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { ROLE_OPTIONS } from "@/components/identity/project/roles";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { Row, Section } from "@/components/platform/ui/settings";

export function Invitations() {
  const { id: projectId, members } = useCurrentProject();
  const invitations = useQuery(trpc.invitation.list.queryOptions({ projectId }));
  const revoke = useMutation(trpc.invitation.revoke.mutationOptions({ onSuccess: () => invitations.refetch() }));
  return (
    <>
      <ErrorNotice error={invitations.error ?? revoke.error} />
      {!!invitations.data?.length && (
        <Section title="Open invitations" description="Each link works once.">
          {invitations.data.map(({ id, role, invitedById, expiresAt }) => (
            <Row
              key={id}
              leading={<Link2 className="mx-2 text-faint" />}
              label={ROLE_OPTIONS[role].label}
              description={
                <>
                  From {members.find((member) => member.id === invitedById)?.name} · expires{" "}
                  <RelativeTime date={expiresAt} />
                </>
              }
            >
              <Button
                size="sm"
                busy={revoke.isPending && revoke.variables.id === id}
                onClick={() => revoke.mutate({ id })}
              >
                Revoke
              </Button>
            </Row>
          ))}
        </Section>
      )}
    </>
  );
}
