import { useMutation } from "@tanstack/react-query";
import { trpc } from "@/components/data/trpc";
import { ShownOnce } from "../shown-once";
import { WebhookDialog } from "./webhook-dialog";

export function NewWebhook({ projectId, onClose }: { projectId: string; onClose: () => void }) {
  const create = useMutation(
    trpc.webhook.create.mutationOptions({
      // Slack and ntfy check no signature, so their secret is of no use to anybody.
      onSuccess: (_created, { format }) => format !== "generic" && onClose(),
    }),
  );
  if (create.isSuccess && create.variables.format === "generic") {
    return (
      <ShownOnce title="The signing secret" label="the secret" secret={create.data.secret} onClose={onClose}>
        <p>Check each request's signature with it, using any Standard Webhooks library.</p>
      </ShownOnce>
    );
  }
  return (
    <WebhookDialog mutation={create} onSubmit={(values) => create.mutate({ ...values, projectId })} onClose={onClose} />
  );
}
