import clsx from "clsx";
import { CheckCheck, Hourglass, MessageSquareWarning, Unplug } from "lucide-react";
import { use } from "react";
import { APPROVAL_MODE_OPTIONS } from "@/components/identity/account/approval-modes";
import { onDemand } from "@/components/platform/ui/on-demand";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import type { ReviewDetail } from "@/components/reviews/queries";
import { REVIEW_STATES } from "@/components/reviews/status-badge";
import { countOf } from "@/lib/platform/text/count";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { WITHDRAWALS } from "@/lib/reviews/review";
import { useOutcome } from "../decision/outcome";
import { Approvals } from "./approvals";
import { Assignment } from "./assignment";
import { Line } from "./line";
import { Readers } from "./readers";
import { UndeliveredContext } from "./undelivered";

const Revoked = onDemand(() => import("./revoked"));

function Ending({ review }: { review: ReviewDetail }) {
  const { icon, tone } = REVIEW_STATES[review.state];
  const { withdrawal, versions } = review;
  const at = withdrawal?.at ?? versions.at(-1)?.votes.at(-1)?.at;
  return (
    <Line icon={icon} tone={tone} title={useOutcome(review)} inBrief={withdrawal ? "all" : "title"}>
      {withdrawal && `${WITHDRAWALS[withdrawal.reason]} `}
      Version {versions.length}, {at && <RelativeTime date={at} />}.
    </Line>
  );
}

/** Shows whether the agent is waiting or has the decision. A review can be decided while no agent is waiting. */
function Agent({ review }: { review: ReviewDetail }) {
  const { kind, state, delivery, waiter, byPerson, taskId, isAnswering, asks = [] } = review;
  if (state === "withdrawn" || KIND_TRAITS[kind].noAgentWaits) return null;
  if (delivery) {
    return (
      <Line icon={CheckCheck} tone="success" title="The agent has the decision">
        Received <RelativeTime date={delivery.at} />.
        {delivery.mode && ` Its permission mode was set to “${APPROVAL_MODE_OPTIONS[delivery.mode].label}”.`}
        {state === "change_requested" && " Its next version will appear here."}
      </Line>
    );
  }
  if (isAnswering && state === "pending") {
    const owesAnswer = asks.some(({ stage }) => stage === "sent" || stage === "received");
    return (
      <Line icon={Hourglass} tone="accent" title={owesAnswer ? "The agent was asked" : "The agent answered"}>
        You can still decide. It gets the decision when it goes back to waiting.
      </Line>
    );
  }
  if (waiter) {
    return (
      <Line icon={Hourglass} tone="accent" title={state === "pending" ? "The agent is waiting" : "Telling the agent…"}>
        {state === "pending" && waiter.deadline ? (
          <>
            It stops waiting <RelativeTime date={waiter.deadline} />.
          </>
        ) : (
          "It is connected now."
        )}
      </Line>
    );
  }
  // What a person applies needs an agent only to revise it.
  if (KIND_TRAITS[kind].appliedByPerson && (byPerson || state !== "change_requested")) return null;
  const keptFor =
    KIND_TRAITS[kind].wakesAgent && taskId
      ? "Feedback goes to the task’s agent if it is running, and is kept otherwise."
      : "A decision is kept until the agent asks again.";
  return state === "pending" ? (
    <Line icon={Unplug} title="No agent is waiting">
      {keptFor}
    </Line>
  ) : (
    <Line icon={Unplug} tone="warning" title="The agent has not received it">
      No agent is waiting. {keptFor}
    </Line>
  );
}

function Undelivered({ review: { state, kind } }: { review: ReviewDetail }) {
  const { size } = use(UndeliveredContext);
  if (size === 0) return null;
  return (
    <Line icon={MessageSquareWarning} tone="warning" title={`The agent has not received ${countOf(size, "comment")}`}>
      {state === "change_requested"
        ? "Later comments go with the decision on its next version."
        : state === "approved" && KIND_TRAITS[kind].opensWriteGate
          ? "A person’s comment is sent to the agent if Claude Code, Codex or OpenCode is running on this task. Otherwise the agent gets it only by asking for the decision again."
          : "It gets later comments only if it asks for the decision again."}
    </Line>
  );
}

export function Status({ review, className }: { review: ReviewDetail; className: string }) {
  const { id, kind, state, taskId } = review;
  const isPending = state === "pending";
  return (
    <section aria-label="Status" className={clsx("flex flex-col gap-3", className)}>
      {isPending ? <Approvals review={review} action={<Assignment review={review} />} /> : <Ending review={review} />}
      {state === "approved" && taskId && KIND_TRAITS[kind].approvesWork && <Revoked reviewId={id} taskId={taskId} />}
      <Agent review={review} />
      <Readers review={review} />
      <Undelivered review={review} />
    </section>
  );
}
