import { Hourglass, Lock, OctagonPause } from "lucide-react";
import { useState } from "react";
import { Ended } from "@/components/agents/ended";
import { ReplyBox } from "@/components/agents/reply-box";
import { ActivityLabel, nameOfAgent } from "@/components/agents/session-list";
import { StopDialog } from "@/components/agents/stop-dialog";
import { TerminalOnly } from "@/components/agents/terminal-only";
import { usePeople } from "@/components/identity/project/people";
import type { Project } from "@/components/platform/data/hooks";
import { api } from "@/components/platform/data/trpc";
import { aboveKeyboard } from "@/components/platform/ui/above-keyboard";
import { Button, ButtonLink } from "@/components/platform/ui/button";
import { Notice } from "@/components/platform/ui/notice";
import { PageHeader } from "@/components/platform/ui/page-header";
import { useNow } from "@/components/platform/ui/relative-time";
import { activityOf, hasExited, isReachable, kindOfAgent, takesMessages } from "@/lib/agents/sessions/session";
import { Conversation } from "./conversation";
import { Facts } from "./facts";
import type { SessionDetail } from "./session-detail";
import { StopNotice } from "./stop-notice";

function StopButton({ session: { id, stops } }: { session: SessionDetail }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {!stops.some(({ cause }) => cause === "stopped") && (
        <Button icon={OctagonPause} onClick={() => setOpen(true)}>
          Stop
        </Button>
      )}
      {isOpen && (
        <StopDialog
          title="Stop agent"
          subjectId={id}
          stop={(reason) => api.session.stop.mutate({ id, reason })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

type SessionViewProps = { session: SessionDetail; project: Project; showEarlier: (() => void) | null };

export function SessionView({ session, project, showEarlier }: SessionViewProps) {
  const { id, ownerId, reviewId, waitsInPrivate, conversation, mayStop } = session;
  const { nameOf, mayWrite } = usePeople();
  const activity = activityOf(session, useNow());
  const isOver = hasExited(session);
  const isLive = !isOver && isReachable(session);
  const owner = nameOf(ownerId);
  const name = conversation ? `Your ${kindOfAgent(session)}` : nameOfAgent(owner, session);
  return (
    <>
      {/* The page opens at the latest message, and Stop must still be in reach. */}
      <div className="sticky top-0 z-10 bg-surface">
        <PageHeader
          title={session.target?.branch ? `${name} on ${session.target.branch}` : name}
          parent={{ label: "Agents", href: "/agents" }}
          isLong
        >
          <ActivityLabel
            session={session}
            activity={activity}
            className="mr-2 text-sm max-sm:max-w-32 max-sm:leading-4"
          />
          {mayStop && isLive && <StopButton session={session} />}
        </PageHeader>
      </div>
      <div className="gutter mx-auto grid w-full max-w-6xl flex-1 grid-cols-1 grid-rows-[auto_1fr] gap-x-12 pt-4 lg:grid-cols-[minmax(0,1fr)_19rem] lg:grid-rows-1 lg:pt-6">
        <Facts session={session} project={project} />
        <div className="flex min-w-0 flex-col gap-4">
          {!isOver && !isLive && (
            <Notice tone={session.client ? "warning" : undefined}>
              {session.client
                ? "This agent is not held: it can write without an approved plan, and cannot be answered or stopped from here."
                : "This agent cannot be answered or stopped from here."}{" "}
              It needs Countersign’s hooks, and <code className="code">countersign doctor</code> on its machine says
              what is missing.
            </Notice>
          )}
          {conversation ? (
            <Conversation session={session} {...conversation} showEarlier={showEarlier} />
          ) : (
            <Notice icon={Lock}>Only {owner} can read this conversation, or reply to it.</Notice>
          )}
          {!isOver && session.stops.length > 0 && <StopNotice session={session} />}
          {reviewId && (conversation || !waitsInPrivate) && (
            <Notice
              tone="warning"
              icon={Hourglass}
              action={
                <ButtonLink size="sm" variant="primary" href={`/reviews/${reviewId}`}>
                  Open the review
                </ButtonLink>
              }
            >
              It is waiting for a review.
              {conversation && isLive && takesMessages(session) && " It gets a message only after that."}
            </Notice>
          )}
          {conversation && mayWrite && isReachable(session) && (
            <div
              ref={aboveKeyboard}
              className="sticky bottom-[calc(3.5rem+1px+env(safe-area-inset-bottom))] mt-auto md:bottom-0 border-t bg-surface py-3"
            >
              {isOver && <Ended command={conversation.resumeCommand} />}
              {takesMessages(session) ? (
                <ReplyBox sessionId={id} isClosed={isOver} />
              ) : (
                !isOver && <TerminalOnly make={session.make} />
              )}
            </div>
          )}
        </div>
      </div>
    </>
  );
}
