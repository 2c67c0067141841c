import { CircleX, Clock, MessageCircleQuestionMark, OctagonPause } from "lucide-react";
import { Ended } from "@/components/agents/ended";
import { ReplyBox } from "@/components/agents/reply-box";
import { TerminalOnly } from "@/components/agents/terminal-only";
import { useNames, useProject } from "@/components/platform/data/hooks";
import type { Outputs } from "@/components/platform/data/trpc";
import { Document } from "@/components/platform/document/document";
import { Link } from "@/components/platform/ui/link";
import { Place } from "@/components/reviews/place";
import { traitsOf } from "@/lib/agents/makes";
import { hasExited, isReachable, takesMessages } from "@/lib/agents/sessions/session";
import { describeStop } from "@/lib/agents/stops/stop";
import { ItemRow } from "./item-row";

export type AgentItemData = Outputs["inbox"]["list"]["agents"]["rows"][number];

const ALARM = { icon: CircleX, tone: "danger" } as const;

function headingOf({ kind, session }: AgentItemData) {
  const agent = session.make ? traitsOf(session.make).name : "agent";
  if (kind === "question") return { icon: MessageCircleQuestionMark, tone: "warning", what: `${agent} asks` } as const;
  if (kind === "stopped")
    return { icon: OctagonPause, tone: "warning", what: `${agent} has been told to stop` } as const;
  if (kind === "undelivered") return { ...ALARM, what: "reply did not reach the agent" };
  return { ...ALARM, what: session.failure === "vanished" ? `${agent} ended unexpectedly` : `${agent} has failed` };
}

type AgentItemProps = {
  item: AgentItemData;
  /** The row has left the inbox, and stays only for the reply that is being typed. */
  isGone: boolean;
  onType: () => void;
  onDone: () => void;
};

export function AgentItem({ item, isGone, onType, onDone }: AgentItemProps) {
  const { id, kind, session, excerpt, html, isPart, resumeCommand } = item;
  const { target, taskTitle, failure, shares } = session;
  const names = useNames();
  const isOver = hasExited(session);
  const mayReply = useProject(item.projectId)?.role !== "viewer" && isReachable(session);
  const href = `/agents/${id}`;
  const common = { item, href, onDone, origin: target && <Place target={target} /> };
  if (kind === "replied")
    return <ItemRow {...common} icon={Clock} title="Your reply is sent, but the agent does not have it yet" />;

  const { what, ...look } = headingOf(item);
  const stops = (isOver ? [] : session.stops).map(({ cause, byId, reason }) =>
    [describeStop(cause, names.get(byId) ?? "A former member"), reason].filter(Boolean).join(" "),
  );
  const hasWords = kind === "question" || (kind === "failure" && failure !== "vanished");
  const privacy = hasWords && shares === false && "This session is private, so its words are only in its terminal.";
  const title = taskTitle ? `${taskTitle}: your ${what}` : `Your ${what}`;
  return (
    <ItemRow
      {...common}
      {...look}
      title={isGone ? "This no longer waits for you, and your reply is not sent" : title}
      excerpt={[...stops, !html && excerpt, privacy].filter(Boolean).join("\n")}
    >
      {html && <Document html={html} />}
      {(isPart || stops.length > 0) && (
        <Link href={href} className="link text-sm">
          {stops.length > 0 ? "Open it to resume it" : "Read the whole message"}
        </Link>
      )}
      {mayReply && isOver && <Ended command={resumeCommand} />}
      {mayReply && !isOver && !takesMessages(session) && <TerminalOnly make={session.make} />}
      {mayReply && takesMessages(session) && (
        <div onInput={onType} className="not-first:mt-2 empty:hidden">
          <ReplyBox sessionId={id} isClosed={isOver} />
        </div>
      )}
    </ItemRow>
  );
}
