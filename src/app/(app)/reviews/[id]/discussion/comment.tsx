import clsx from "clsx";
import { type ReactNode, use } from "react";
import { usePeople } from "@/components/identity/project/people";
import { Avatar } from "@/components/platform/ui/avatar";
import { Badge } from "@/components/platform/ui/badge";
import { onDemand } from "@/components/platform/ui/on-demand";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { Revealed } from "@/components/platform/ui/revealed";
import { WithCode } from "@/components/platform/ui/with-code";
import { StatusBadge } from "@/components/reviews/status-badge";
import type { CommentView } from "@/lib/reviews/comments/comment";
import { findMentions } from "@/lib/reviews/comments/mentions";
import { UndeliveredContext } from "../status/undelivered";

const QuestionStatus = onDemand(() => import("./question-status"));

/** Plain text, apart from mentions and `code`. */
function Body({ text }: { text: string }) {
  const { me, members } = usePeople();
  const parts: ReactNode[] = [];
  let at = 0;
  for (const { start, end, userIds } of findMentions(text, members)) {
    parts.push(
      <WithCode key={`before ${start}`} text={text.slice(at, start)} />,
      <span
        key={start}
        className={clsx("rounded font-medium text-accent", userIds.includes(me.id) && "bg-accent-soft px-0.5")}
      >
        {text.slice(start, end)}
      </span>,
    );
    at = end;
  }
  return (
    <p className="wrap-anywhere whitespace-pre-wrap [unicode-bidi:plaintext]">
      {parts}
      <WithCode text={text.slice(at)} />
    </p>
  );
}

export function Comment({ comment }: { comment: CommentView }) {
  const { authorId, byAgent, at, decision, version, suggestion, body, ask } = comment;
  const name = usePeople().nameOf(authorId);
  return (
    <div className="flex flex-col gap-1">
      <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Avatar name={name} size="sm" />
        <span className="max-w-[70%] truncate font-medium">{byAgent ? `${name}’s agent` : name}</span>
        <span className="text-faint text-xs">
          <RelativeTime date={at} short /> · v{version}
        </span>
        {decision && <StatusBadge state={decision} />}
        {ask && <Badge tone="accent">Question</Badge>}
        {use(UndeliveredContext).has(comment.id) && !ask && <Badge tone="warning">Not received</Badge>}
      </p>
      {suggestion === "" && <p className="rounded-md bg-danger-soft px-2 py-1 text-danger">Remove this passage</p>}
      {suggestion && (
        <p className="wrap-anywhere whitespace-pre-wrap rounded-md bg-success-soft px-2 py-1">
          <span className="block font-medium text-success text-xs">Replace with</span>
          <span dir="auto" className="block">
            <Revealed text={suggestion} />
          </span>
        </p>
      )}
      {body && <Body text={body} />}
      {ask && <QuestionStatus question={comment} />}
    </div>
  );
}
