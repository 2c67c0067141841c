import { useMutation } from "@tanstack/react-query";
import { trpc } from "@/components/platform/data/trpc";
import { SigningSecret } from "./signing-secret";
import { WebhookDialog } from "./webhook-dialog";

export function NewWebhook({ projectId, onClose }: { projectId: string; onClose: () => void }) {
  const create = useMutation(
    trpc.webhook.create.mutationOptions({
      // Slack and ntfy do not check signatures, so there is no secret to show.
      onSuccess: (_created, { format }) => format !== "generic" && onClose(),
    }),
  );
  if (create.isSuccess && create.variables.format === "generic")
    return <SigningSecret secret={create.data.secret} onClose={onClose} />;
  return (
    <WebhookDialog mutation={create} onSubmit={(values) => create.mutate({ ...values, projectId })} onClose={onClose} />
  );
}
