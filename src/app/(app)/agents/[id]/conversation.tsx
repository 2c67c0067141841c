import clsx from "clsx";
import { Check, CheckCheck, CircleX, Lock } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import { Document } from "@/components/platform/document/document";
import { Button } from "@/components/platform/ui/button";
import { Notice } from "@/components/platform/ui/notice";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { Revealed } from "@/components/platform/ui/revealed";
import { hasExited } from "@/lib/agents/sessions/session";
import { describeSize, LIMITS } from "@/lib/platform/limits";
import type { SessionDetail } from "./session-detail";

type Conversed = NonNullable<SessionDetail["conversation"]>;
type Message = Conversed["messages"][number];

const SPEAKERS = {
  prompt: "You, in the terminal",
  reply: "You",
  notice: "Countersign, to the agent",
  answer: "Agent",
  error: "Error",
};

const BUBBLES = {
  prompt: "rounded-xl bg-hover px-3 py-2",
  reply: "rounded-xl bg-accent-soft px-3 py-2",
  notice: "rounded-xl border border-dashed px-3 py-2 text-muted text-sm",
  answer: "",
  error: "rounded-xl bg-danger-soft px-3 py-2",
};

function Delivery({ delivery, isOver }: { delivery: NonNullable<Message["delivery"]>; isOver: boolean }) {
  const [Icon, text, className] =
    delivery === "delivered"
      ? [CheckCheck, "Delivered", "text-success"]
      : delivery === "refused"
        ? [CircleX, "Not delivered: the agent dropped it", "text-danger"]
        : isOver
          ? [CircleX, "Not delivered. It will be if you resume the session", "text-warning"]
          : [Check, "Sent. The agent does not have it yet", ""];
  return (
    <span className={clsx("flex items-center gap-1", className)}>
      <Icon className="size-3.5" />
      {text}
    </span>
  );
}

function Entry({ message, isOver }: { message: Message; isOver: boolean }) {
  const { role, at, delivery, isCut } = message;
  const isToAgent = role !== "answer" && role !== "error";
  return (
    <li className={clsx("flex min-w-0 scroll-mt-20 flex-col gap-1", isToAgent && "max-w-[88%] items-end self-end")}>
      <p className="flex gap-2 text-faint text-xs">
        <span className="font-medium text-muted">{SPEAKERS[role]}</span>
        <RelativeTime date={at} />
      </p>
      <div className={clsx("min-w-0 max-w-full", BUBBLES[role])}>
        {message.html === null ? (
          <p dir="auto" className="wrap-anywhere whitespace-pre-wrap">
            <Revealed text={message.text} />
          </p>
        ) : (
          <Document html={message.html} />
        )}
      </div>
      <p role="status" className="flex flex-wrap gap-x-3 text-faint text-xs empty:hidden">
        {isCut && (
          <span className="text-warning">Cut at {describeSize(LIMITS.message)}. The terminal has all of it.</span>
        )}
        {delivery && <Delivery delivery={delivery} isOver={isOver} />}
      </p>
    </li>
  );
}

/** Opens at the latest message, and follows new ones unless the reader has scrolled up. */
function useFollow(latest?: Message) {
  const [lastId, isJustSent] = [latest?.id, latest?.role === "reply" && latest.delivery === "sent"];
  const list = useRef<HTMLOListElement>(null);
  const isFirst = useRef(true);
  useLayoutEffect(() => {
    const last = list.current?.lastElementChild;
    if (!lastId || !last) return;
    const isNear = last.getBoundingClientRect().top < innerHeight;
    if (isFirst.current || isNear || isJustSent) last.scrollIntoView();
    isFirst.current = false;
  }, [lastId, isJustSent]);
  return list;
}

type ConversationProps = Conversed & { session: SessionDetail; showEarlier: (() => void) | null };

export function Conversation({ session, messages, hasEarlier, resumeCommand, showEarlier }: ConversationProps) {
  const list = useFollow(messages.at(-1));
  const isOver = hasExited(session);
  const empty = isOver
    ? resumeCommand
      ? "Nothing was said."
      : "A conversation is deleted a week after its session ends."
    : "Its prompts, and its last message of each turn, will show here.";
  return (
    <section aria-label="Conversation" className="flex flex-col gap-4">
      {session.shares === false && (
        <Notice icon={Lock} title="This session is private">
          Its prompts and answers stay on its machine, either because its checkout is private or because it started
          outside that. To share a checkout’s, run <code className="code">countersign connect --share</code> there.
        </Notice>
      )}
      {session.shares && messages.length === 0 && <p className="text-muted">{empty}</p>}
      {hasEarlier &&
        (showEarlier ? (
          <Button variant="ghost" size="sm" className="self-center" onClick={showEarlier}>
            Show earlier messages
          </Button>
        ) : (
          <p className="text-center text-muted text-sm">Earlier messages are not shown.</p>
        ))}
      <ol ref={list} className="flex flex-col gap-4 empty:hidden">
        {messages.map((message) => (
          <Entry key={message.id} message={message} isOver={isOver} />
        ))}
      </ol>
    </section>
  );
}
