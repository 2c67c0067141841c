"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Lock, Plus } from "lucide-react";
import { useState } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { useMe } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Notice } from "@/components/platform/ui/notice";
import { Section } from "@/components/platform/ui/settings";
import { SigningSecret } from "./signing-secret";
import { WebhookDialog } from "./webhook-dialog";
import { WebhookRow } from "./webhook-row";

function NewWebhook({ projectId, onClose }: { projectId: string; onClose: () => void }) {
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

function Webhooks({ projectId }: { projectId: string }) {
  const { publicUrl } = useMe();
  const [adding, setAdding] = useState(false);

  const webhooks = useQuery(trpc.webhook.list.queryOptions({ projectId }));
  return (
    <>
      <Section
        title="Webhooks"
        description="Tell Slack, ntfy or a program of your own when a review waits or is decided."
        action={
          <Button icon={Plus} onClick={() => setAdding(true)}>
            Add webhook
          </Button>
        }
      >
        {webhooks.data?.map((webhook) => (
          <WebhookRow key={webhook.id} webhook={webhook} />
        ))}
        {!webhooks.data?.length && (
          <p className="text-muted">
            {webhooks.error?.message ??
              (webhooks.isPending ? "Loading…" : "None yet. Add one for your team's channel.")}
          </p>
        )}
      </Section>
      {!publicUrl && Boolean(webhooks.data?.length) && (
        <Notice tone="warning">
          Links in these messages may not open on other devices. Start the server with{" "}
          <code className="code whitespace-nowrap">--public-url</code> to say which address they should use.
        </Notice>
      )}
      {adding && <NewWebhook projectId={projectId} onClose={() => setAdding(false)} />}
    </>
  );
}

export default function WebhooksPage() {
  const { id, role } = useCurrentProject();
  return role === "owner" ? (
    <Webhooks projectId={id} />
  ) : (
    <Notice icon={Lock}>Only owners can see and change webhooks.</Notice>
  );
}
