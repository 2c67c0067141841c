import { type ReactNode, useState } from "react";
import type { Outputs } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Choices } from "@/components/platform/ui/choices";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";
import { Field, Input } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";
import {
  WEBHOOK_FORMATS,
  WEBHOOK_TOPICS,
  type WebhookFormat,
  type WebhookTopic,
} from "@/lib/activity/notifications/webhook";

export type Webhook = Outputs["webhook"]["list"][number];

const TOPICS = Object.keys(WEBHOOK_TOPICS) as WebhookTopic[];

const EXAMPLES: Record<WebhookFormat, string> = {
  slack: "https://hooks.slack.com/services/…",
  ntfy: "https://ntfy.sh/a-topic-nobody-can-guess",
  generic: "https://example.com/countersign",
};

function Check({ name, checked, children }: { name: string; checked: boolean | undefined; children: ReactNode }) {
  return (
    <label className="flex cursor-pointer items-center gap-2.5 py-1 touch:py-2">
      <input type="checkbox" name={name} defaultChecked={checked} className="size-4 shrink-0" />
      {children}
    </label>
  );
}

type Props = {
  /** The webhook to edit. Absent when adding one. */
  webhook?: Webhook;
  mutation: { isPending: boolean; error: { message: string } | null };
  onSubmit: (values: Omit<Webhook, "id" | "host" | "lastDelivery"> & { url: string }) => void;
  onClose: () => void;
};

export function WebhookDialog({ webhook, mutation, onSubmit, onClose }: Props) {
  const [format, setFormat] = useState(webhook?.format ?? "slack");
  return (
    <Dialog title={webhook ? `Edit ${webhook.name}` : "Add a webhook"} onClose={onClose} wide>
      <Form<"name" | "url" | "showTitles" | "personal" | WebhookTopic>
        onSubmit={(values) =>
          onSubmit({
            name: values.name.trim() || WEBHOOK_FORMATS[format].label,
            url: values.url,
            format,
            topics: TOPICS.filter((topic) => values[topic]),
            showTitles: Boolean(values.showTitles),
            personal: Boolean(values.personal),
          })
        }
      >
        {!webhook && <Choices label="Format" options={WEBHOOK_FORMATS} value={format} onChange={setFormat} />}
        <div className="grid gap-4 sm:grid-cols-[2fr_1fr]">
          <Field
            label="Address"
            hint={
              webhook
                ? `Leave this empty to keep the one at ${webhook.host}.`
                : "It is stored encrypted, and not shown again."
            }
          >
            <Input name="url" type="url" required={!webhook} autoComplete="off" placeholder={EXAMPLES[format]} />
          </Field>
          <Field label="Name">
            <Input
              name="name"
              maxLength={120}
              autoComplete="off"
              defaultValue={webhook?.name}
              placeholder={WEBHOOK_FORMATS[format].label}
            />
          </Field>
        </div>
        <div className="grid gap-4 sm:grid-cols-2">
          <fieldset>
            <legend className="mb-0.5 font-medium text-sm">Send when</legend>
            {TOPICS.map((topic) => (
              <Check key={topic} name={topic} checked={webhook?.topics.includes(topic) ?? true}>
                {WEBHOOK_TOPICS[topic]}
              </Check>
            ))}
          </fieldset>
          <fieldset>
            <legend className="mb-0.5 font-medium text-sm">Include</legend>
            <Check name="showTitles" checked={webhook?.showTitles}>
              Each review's title
            </Check>
            <Check name="personal" checked={webhook?.personal}>
              Questions and permission prompts, without other members’ titles
            </Check>
          </fieldset>
        </div>
        <ErrorNotice error={mutation.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={mutation.isPending}>
            {webhook ? "Save" : "Add webhook"}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
