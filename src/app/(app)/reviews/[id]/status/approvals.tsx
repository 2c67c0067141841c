import { CircleCheck, CircleDashed, TriangleAlert, UserRoundCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { ReviewDetail } from "@/components/data/hooks";
import { RelativeTime } from "@/components/ui/relative-time";
import { KIND_LABELS } from "@/lib/review/kinds/labels";
import { currentVersion } from "@/lib/review/review";
import { approvalsMissing, waitsFor } from "@/lib/review/standing";
import { KIND_VIEWS } from "../kinds";
import { listNames, usePeople } from "../people";
import { Line } from "./line";

/** Who has approved a pending review, whose approval is missing, and why it must be theirs. */
export function Approvals({ review, action }: { review: ReviewDetail; action: ReactNode }) {
  const { me, members, nameOf } = usePeople();
  const { requirement, authorIds, votes } = currentVersion(review);
  const youOrName = (id: string) => (id === me.id ? "you" : nameOf(id));
  const missing = approvalsMissing(review);
  const candidates = members.filter((member) => waitsFor(review, member)).map(({ id }) => youOrName(id));
  const isStuck = candidates.length < missing;
  const needed = KIND_VIEWS[review.kind].approvesInBody
    ? "an answer"
    : `${missing} ${votes.length > 0 ? "more " : ""}approval${missing === 1 ? "" : "s"}`;
  const sentences = [
    candidates.length > 0 &&
      `From ${listNames(candidates, candidates.length > missing ? "disjunction" : "conjunction")}.`,
    KIND_LABELS[review.kind].decidedBy === "owner"
      ? "Only the agent’s owner decides this."
      : requirement.approverIds.length > 0 && "The project’s policy names who decides.",
    !requirement.authorMayApprove && `Authors cannot approve: ${listNames(authorIds.map(youOrName))}.`,
    isStuck &&
      "Too few people can approve. An owner can add a reviewer, or change the policy before the agent submits again.",
  ];
  return (
    <>
      <Line
        icon={isStuck ? TriangleAlert : CircleDashed}
        tone={isStuck ? "warning" : "accent"}
        title={`Needs ${needed}`}
        action={action}
      >
        {sentences.filter(Boolean).join(" ")}
      </Line>
      {votes.map(({ userId, at }) => (
        <Line
          key={userId}
          icon={CircleCheck}
          tone="success"
          title={
            <>
              {nameOf(userId)} approved <RelativeTime date={at} className="font-normal text-faint" />
            </>
          }
        />
      ))}
      {review.assigneeId && <Line icon={UserRoundCheck} title={`Assigned to ${youOrName(review.assigneeId)}`} />}
    </>
  );
}
