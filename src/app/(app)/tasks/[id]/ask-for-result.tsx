import { useMutation, useQuery } from "@tanstack/react-query";
import { MessageSquareShare } from "lucide-react";
import { useSessions } from "@/components/agents/session-list";
import { usePeople } from "@/components/identity/project/people";
import { optionsOf } from "@/components/platform/data/queries";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Link } from "@/components/platform/ui/link";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import type { TaskDetail } from "@/components/tasks/task-detail";
import { hasExited, type SessionView, takesMessages } from "@/lib/agents/sessions/session";
import { checkoutQueries, sessionPageQueries, sessionQueries } from "@/lib/app/page-queries";
import { RESULT_REQUEST } from "@/lib/tasks/results/words";
import { CommandHint } from "./part";

const DELIVERIES = {
  sent: "Your agent does not have it yet.",
  delivered: "Your agent has it.",
  refused: "It was not delivered, because the agent dropped it.",
};

type AskProps = { task: TaskDetail; isNeeded: boolean };

/** Says nothing unless the session's checkout is known, and is offline. */
function Offline({ session: { projectId, ownerId, target } }: { session: SessionView }) {
  const { data = [] } = useQuery(optionsOf(checkoutQueries(projectId).checkouts));
  const own = data.filter(
    (checkout) =>
      checkout.ownerId === ownerId &&
      checkout.machine === target?.machine &&
      checkout.worktrees.some(({ path }) => path === target.worktree),
  );
  if (own.length === 0 || own.some(({ online }) => online)) return null;
  return (
    <span className="text-warning">
      Its checkout on <bdi>{target?.machine}</bdi> is offline.{" "}
    </span>
  );
}

function AskOwnAgent({ task, isNeeded, agent }: AskProps & { agent: SessionView }) {
  const sessionId = agent.id;
  const text = RESULT_REQUEST(task.id);
  const session = useQuery(optionsOf(sessionPageQueries(sessionId).session));
  const asked = session.data?.conversation?.messages.findLast((message) => message.text === text);
  const send = useMutation(trpc.session.send.mutationOptions({ onSuccess: () => session.refetch() }));
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <Button
          variant={isNeeded && !asked ? "primary" : undefined}
          icon={MessageSquareShare}
          busy={send.isPending}
          disabledReason={asked?.delivery === "sent" && "Your last request is still on its way."}
          onClick={() => send.mutate({ id: sessionId, text })}
        >
          Ask for the result
        </Button>
        <p role="status" className="text-muted">
          {asked?.delivery ? (
            <>
              Sent <RelativeTime date={asked.at} />. {DELIVERIES[asked.delivery]}{" "}
              {asked.delivery === "sent" && <Offline session={agent} />}
              <Link href={`/agents/${sessionId}`} className="link">
                Open its session
              </Link>
            </>
          ) : (
            "This sends your agent a message."
          )}
        </p>
      </div>
      <ErrorNotice error={send.error} />
    </>
  );
}

/** Only an agent's owner can send it a message, so everybody else gets the command. */
export function AskForResult({ task, isNeeded }: AskProps) {
  const { me, mayWrite } = usePeople();
  const { sessions = [] } = useSessions(sessionQueries(task.projectId, task.id).sessions);
  const own = sessions.find(
    ({ session }) =>
      session.ownerId === me.id && session.taskIds.at(-1) === task.id && takesMessages(session) && !hasExited(session),
  );
  if (own && mayWrite) return <AskOwnAgent task={task} isNeeded={isNeeded} agent={own.session} />;
  return (
    <CommandHint command={`countersign result submit --task ${task.number}`}>
      To run its checks and submit the work for review, from its checkout:
    </CommandHint>
  );
}
