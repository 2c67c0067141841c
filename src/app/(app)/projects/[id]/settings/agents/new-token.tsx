import { useMutation } from "@tanstack/react-query";
import { useServerAddress } from "@/components/identity/project/connect-guide";
import { trpc } from "@/components/platform/data/trpc";
import { NameDialog } from "@/components/platform/ui/name-dialog";
import { ShownOnce } from "../shown-once";

export function NewToken({ projectId, onClose }: { projectId: string; onClose: () => void }) {
  const address = useServerAddress();
  const create = useMutation(trpc.token.create.mutationOptions());
  if (create.isSuccess) {
    return (
      <ShownOnce title="Your new token" label="the token" secret={create.data.token} onClose={onClose}>
        <p>
          Set it as <code className="code">COUNTERSIGN_TOKEN</code>, and set{" "}
          <code className="code">COUNTERSIGN_URL</code> to <code className="code">{address}</code>
        </p>
      </ShownOnce>
    );
  }
  return (
    <NameDialog
      title="New agent token"
      description="For scripts and CI. What it submits counts as your agent's work."
      label="Token name"
      action="Create token"
      mutation={create}
      onSubmit={(name) => create.mutate({ projectId, name })}
      onClose={onClose}
    />
  );
}
