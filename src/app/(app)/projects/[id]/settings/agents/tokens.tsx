import { useMutation, useQuery } from "@tanstack/react-query";
import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { Row, Section } from "@/components/platform/ui/settings";
import { mayReview } from "@/lib/identity/projects/roles";
import { NewToken } from "./new-token";

export function Tokens() {
  const { id: projectId, members, role } = useCurrentProject();
  const [creating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<{ id: string; name: string }>();
  const tokens = useQuery(trpc.token.list.queryOptions({ projectId }));
  const revoke = useMutation(
    trpc.token.revoke.mutationOptions({ onSuccess: () => tokens.refetch().then(() => setRevoking(undefined)) }),
  );
  return (
    <>
      <Section
        title={role === "owner" ? "Agent tokens" : "Your agent tokens"}
        description="A token can propose, read and wait, but never decide. One token can serve several of a machine’s repositories."
        action={
          mayReview(role) && (
            <Button icon={Plus} onClick={() => setCreating(true)}>
              New token
            </Button>
          )
        }
      >
        {!tokens.data?.length && (
          <p className="text-muted">
            {tokens.error?.message ??
              (tokens.isPending ? "Loading…" : "None yet. Connect a repository, or create a token for a script.")}
          </p>
        )}
        {tokens.data?.map((token) => (
          <Row
            key={token.id}
            leading={<KeyRound className="text-faint" />}
            label={token.name}
            description={
              <>
                {members.find(({ id }) => id === token.userId)?.name} · made <RelativeTime date={token.createdAt} /> ·{" "}
                {token.lastUsedAt ? (
                  <>
                    used <RelativeTime date={token.lastUsedAt} />
                  </>
                ) : (
                  "never used"
                )}
              </>
            }
          >
            <Button size="sm" aria-label={`Revoke ${token.name}`} onClick={() => setRevoking(token)}>
              Revoke
            </Button>
          </Row>
        ))}
      </Section>
      {creating && <NewToken projectId={projectId} onClose={() => setCreating(false)} />}
      {revoking && (
        <ConfirmDialog
          title={`Revoke ${revoking.name}?`}
          action="Revoke token"
          mutation={revoke}
          onConfirm={() => revoke.mutate({ id: revoking.id })}
          onClose={() => {
            setRevoking(undefined);
            revoke.reset();
          }}
        >
          It stops working at once, in every repository that uses it. An agent that is waiting with it is told so, and
          is not approved.
        </ConfirmDialog>
      )}
    </>
  );
}
