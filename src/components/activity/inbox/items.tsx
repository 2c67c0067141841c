import { AtSign, SquareKanban } from "lucide-react";
import { type ReactNode, useState } from "react";
import { replyDraftOf } from "@/components/agents/reply-box";
import { useMe, useNames } from "@/components/platform/data/hooks";
import type { Outputs } from "@/components/platform/data/trpc";
import { useDraft } from "@/components/platform/data/use-draft";
import { ListHeading } from "@/components/platform/ui/list-heading";
import { kindLabelOf } from "@/components/reviews/list/kind-label";
import { isolated } from "@/lib/platform/text/scripts";
import { AgentItem, type AgentItemData } from "./agent-item";
import { ItemRow } from "./item-row";

export type InboxItems = Outputs["inbox"]["list"];

function Group({
  label,
  list,
  children,
}: {
  label: string;
  list: { rows: unknown[]; total: number };
  children: ReactNode;
}) {
  const { rows, total } = list;
  if (total === 0) return null;
  return (
    <>
      <ListHeading label={label}>
        {total > rows.length ? `the oldest ${rows.length} of ${total}` : total > 1 && total}
      </ListHeading>
      <ul aria-label={label}>{children}</ul>
    </>
  );
}

export function AgentItems({ agents }: Pick<InboxItems, "agents">) {
  // A row that went from under the cursor would turn the next keys into shortcuts.
  const [typedIn, setTypedIn] = useState<AgentItemData | null>(null);
  const [draft] = useDraft(replyDraftOf(typedIn?.id ?? ""));
  const gone = draft && typedIn && !agents.rows.some(({ id }) => id === typedIn.id) ? [typedIn] : [];
  const rows = [...agents.rows, ...gone].sort((a, b) => a.at.localeCompare(b.at));
  return (
    <Group label="Your agents need you" list={{ rows, total: agents.total + gone.length }}>
      {rows.map((item) => (
        <AgentItem
          key={item.id}
          item={item}
          isGone={gone.includes(item)}
          onType={() => setTypedIn(item)}
          onDone={() => setTypedIn(null)}
        />
      ))}
    </Group>
  );
}

export function TeamItems({ mentions, tasks }: Pick<InboxItems, "mentions" | "tasks">) {
  const { user } = useMe();
  const names = useNames();
  const nameOf = (id: string) => isolated(names.get(id) ?? "A former member");
  return (
    <>
      <Group label="Mentions" list={mentions}>
        {mentions.rows.map((item) => (
          <ItemRow
            key={item.id}
            item={item}
            icon={AtSign}
            href={`/reviews/${item.reviewId}#thread-${item.threadId}`}
            title={kindLabelOf(item.reviewKind) + item.title}
            excerpt={item.excerpt}
            origin={<span>{`${nameOf(item.authorId)}${item.byAgent ? "’s agent" : ""} ${item.deed}`}</span>}
          />
        ))}
      </Group>
      <Group label="Tasks assigned to you" list={tasks}>
        {tasks.rows.map((item) => (
          <ItemRow
            key={item.id}
            item={item}
            icon={SquareKanban}
            href={`/tasks/${item.id}`}
            title={item.title}
            origin={item.byId && item.byId !== user.id && <span>From {nameOf(item.byId)}</span>}
          />
        ))}
      </Group>
    </>
  );
}
