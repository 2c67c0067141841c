import { useMutation } from "@tanstack/react-query";
import { trpc } from "@/components/platform/data/trpc";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { ShownOnce } from "../shown-once";
import type { Webhook } from "./webhook-dialog";

export function SigningSecret({ secret, onClose }: { secret: string; onClose: () => void }) {
  return (
    <ShownOnce title="The signing secret" label="the secret" secret={secret} onClose={onClose}>
      <p>Check each request's signature with it, using any Standard Webhooks library.</p>
    </ShownOnce>
  );
}

export function RotateDialog({ webhook: { id, name }, onClose }: { webhook: Webhook; onClose: () => void }) {
  const rotate = useMutation(trpc.webhook.rotateSecret.mutationOptions());
  if (rotate.data) return <SigningSecret secret={rotate.data.secret} onClose={onClose} />;
  return (
    <ConfirmDialog
      title={`Replace the secret of ${name}?`}
      action="Replace secret"
      variant="primary"
      mutation={rotate}
      onConfirm={() => rotate.mutate({ id })}
      onClose={onClose}
    >
      For 24 hours, requests are signed with both the new secret and the current one. Give the receiver the new one in
      that time.
    </ConfirmDialog>
  );
}
