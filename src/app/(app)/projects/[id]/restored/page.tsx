"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { useRefreshMe } from "@/components/identity/account/refresh-me";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { ProjectHeader } from "@/components/identity/project/project-header";
import { type Me, useMe } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { Button, ButtonLink } from "@/components/platform/ui/button";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import { Row, Section, SettingsBody } from "@/components/platform/ui/settings";
import { andList } from "@/lib/platform/text/english";
import { Tokens } from "../settings/agents/tokens";
import { MemberRow } from "../settings/members/member-row";
import { WebhookRow } from "../settings/webhooks/webhook-row";

function AccessReview({ hold: { projectId, backupAt, formerOwnerIds } }: { hold: Me["holds"][number] }) {
  const { members } = useCurrentProject();
  const webhooks = useQuery(trpc.webhook.list.queryOptions({ projectId }));
  const confirm = useMutation(trpc.project.confirmAccess.mutationOptions({ onSuccess: useRefreshMe() }));
  const formerOwners = members.filter(({ id, role }) => role === "owner" && formerOwnerIds.includes(id));
  const when = new Date(backupAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <SettingsBody>
      <div className="flex flex-col gap-3">
        <Notice title={`This project is back as it was on ${when}`}>
          Members, tokens and webhooks that were removed since then are here again. Remove them once more, then confirm.
          Until you do, only owners have access, no token works and webhooks are paused.
        </Notice>
        {formerOwners.length > 0 && (
          <Notice tone="warning">
            No longer an owner just before the restore: {andList.format(formerOwners.map(({ name }) => name))}.
          </Notice>
        )}
      </div>
      <Section title="Members" description="Their roles, passwords and passkeys are as they were in the backup.">
        {members.map((member) => (
          <MemberRow key={member.id} member={member} />
        ))}
      </Section>
      <Tokens />
      <ErrorNotice error={webhooks.error} />
      {!!webhooks.data?.length && (
        <Section title="Webhooks" description="Their queued messages are sent when you confirm.">
          {webhooks.data.map((webhook) => (
            <WebhookRow key={webhook.id} webhook={webhook} />
          ))}
        </Section>
      )}
      <Section title="Confirm">
        <Row label="Everything above should have access" description="The audit log records that you confirmed it.">
          <Button variant="primary" busy={confirm.isPending} onClick={() => confirm.mutate({ projectId })}>
            Confirm access
          </Button>
        </Row>
      </Section>
      <ErrorNotice error={confirm.error} />
    </SettingsBody>
  );
}

export default function RestoredPage() {
  const { id } = useCurrentProject();
  const hold = useMe().holds.find(({ projectId }) => projectId === id);
  return (
    <>
      <ProjectHeader title="Review access" />
      {hold ? (
        <AccessReview hold={hold} />
      ) : (
        <EmptyState
          icon={CircleCheck}
          title="This project is open"
          action={<ButtonLink href="/">Go to the inbox</ButtonLink>}
        >
          Its members have access, and its agents reconnect automatically.
        </EmptyState>
      )}
    </>
  );
}
