import { useMutation } from "@tanstack/react-query";
import { CircleAlert, CircleCheck, CircleDashed } from "lucide-react";
import { useState } from "react";
import { queryClient, trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { Row } from "@/components/platform/ui/settings";
import { type Delivery, WEBHOOK_FORMATS } from "@/lib/activity/notifications/webhook";
import { RotateDialog } from "./signing-secret";
import { type Webhook, WebhookDialog } from "./webhook-dialog";

const refresh = () => queryClient.invalidateQueries(trpc.webhook.list.queryFilter());

function DeliveryIcon({ delivery }: { delivery: Delivery | null }) {
  if (!delivery) return <CircleDashed className="text-faint" />;
  return delivery.failure ? <CircleAlert className="text-danger" /> : <CircleCheck className="text-success" />;
}

function LastDelivery({ delivery }: { delivery: Delivery | null }) {
  if (!delivery) return "Nothing sent yet";
  const { at, failure, attempt } = delivery;
  return (
    <span className={failure ? "text-danger" : undefined}>
      {failure ? "Failed" : "Delivered"} <RelativeTime date={at} />
      {attempt > 1 && `, on attempt ${attempt}`}
      {failure && `. ${failure}`}
    </span>
  );
}

function EditDialog({ webhook, onClose }: { webhook: Webhook; onClose: () => void }) {
  const update = useMutation(trpc.webhook.update.mutationOptions({ onSuccess: () => refresh().then(onClose) }));
  return (
    <WebhookDialog
      webhook={webhook}
      mutation={update}
      onSubmit={({ url, ...values }) => update.mutate({ ...values, id: webhook.id, url: url || undefined })}
      onClose={onClose}
    />
  );
}

export function WebhookRow({ webhook }: { webhook: Webhook }) {
  const { id, name, format, host, lastDelivery } = webhook;
  const [dialog, setDialog] = useState<"edit" | "rotate" | "remove">();
  const close = () => setDialog(undefined);
  const test = useMutation(trpc.webhook.test.mutationOptions({ onSuccess: refresh }));
  const remove = useMutation(trpc.webhook.remove.mutationOptions({ onSuccess: refresh }));
  return (
    <div>
      <Row
        leading={<DeliveryIcon delivery={lastDelivery} />}
        label={name}
        description={
          <>
            {WEBHOOK_FORMATS[format].label} · {host}
            <div role="status">
              <LastDelivery delivery={lastDelivery} />
            </div>
          </>
        }
      >
        <Button size="sm" aria-label={`Test ${name}`} busy={test.isPending} onClick={() => test.mutate({ id })}>
          Test
        </Button>
        <Button size="sm" aria-label={`Edit ${name}`} onClick={() => setDialog("edit")}>
          Edit
        </Button>
        {format === "generic" && (
          <Button size="sm" aria-label={`Rotate the secret of ${name}`} onClick={() => setDialog("rotate")}>
            Rotate
          </Button>
        )}
        <Button size="sm" aria-label={`Remove ${name}`} onClick={() => setDialog("remove")}>
          Remove
        </Button>
      </Row>
      <ErrorNotice error={test.error} className="mt-2" />
      {dialog === "edit" && <EditDialog webhook={webhook} onClose={close} />}
      {dialog === "rotate" && <RotateDialog webhook={webhook} onClose={close} />}
      {dialog === "remove" && (
        <ConfirmDialog
          title={`Remove ${name}?`}
          action="Remove webhook"
          mutation={remove}
          onConfirm={() => remove.mutate({ id })}
          onClose={close}
        >
          Nothing more is sent to {host}, including pending retries.
        </ConfirmDialog>
      )}
    </div>
  );
}
