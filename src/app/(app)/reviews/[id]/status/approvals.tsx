import { CircleCheck, CircleDashed, CircleX, ShieldAlert, TriangleAlert, UserRoundCheck } from "lucide-react";
import type { ReactNode } from "react";
import { listNames, usePeople } from "@/components/identity/project/people";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import type { ReviewDetail } from "@/components/reviews/queries";
import { describeRule, type Need, type PolicyRule } from "@/lib/identity/projects/policy";
import { countOf } from "@/lib/platform/text/count";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { countsFor } from "@/lib/reviews/requirement";
import { currentVersion } from "@/lib/reviews/review";
import { missingFor, unmetNeeds, waitsFor } from "@/lib/reviews/standing";
import { KIND_VIEWS } from "../kinds";
import { Line } from "./line";

const isRuleNeed = (need: Need | PolicyRule) => "when" in need;

function useYouOrName() {
  const { me, nameOf } = usePeople();
  return (id: string) => (id === me.id ? "you" : nameOf(id));
}

type MissingProps = { review: ReviewDetail; need: Need | PolicyRule; isOnlyNeed: boolean; action: ReactNode };

function Missing({ review, need, isOnlyNeed, action }: MissingProps) {
  const { members } = usePeople();
  const youOrName = useYouOrName();
  const version = currentVersion(review);
  const { authorIds } = version;
  const missing = missingFor(need, version);
  const candidates = members
    .filter((member) => waitsFor(review, member) && countsFor(need, member.id, authorIds))
    .map(({ id }) => youOrName(id));
  const isStuck = candidates.length < missing;
  const isRule = "when" in need;
  const needed = KIND_VIEWS[review.kind].approvesInBody
    ? "an answer"
    : countOf(missing, missing < need.approvals ? "more approval" : "approval");
  const sentences = [
    candidates.length > 0 &&
      `From ${listNames(candidates, candidates.length > missing ? "disjunction" : "conjunction")}.`,
    KIND_TRAITS[review.kind].decidedBy === "owner"
      ? "Only the agent’s owner decides this."
      : !isRule && need.approverIds.length > 0 && "The project’s policy names who decides.",
    !need.authorMayApprove &&
      (!isRule || authorIds.some((id) => countsFor(need, id, []))) &&
      `Authors cannot approve: ${listNames(authorIds.map(youOrName))}.`,
    isStuck &&
      "Too few people can approve. An owner can add a reviewer, or change the policy before the agent submits again.",
  ];
  return (
    <Line
      icon={isStuck ? TriangleAlert : isRule ? ShieldAlert : CircleDashed}
      tone={isStuck ? "warning" : "accent"}
      inBrief={isStuck ? "all" : "title"}
      title={isRule ? `The rule for ${describeRule(need)} needs ${needed}` : `Needs ${needed}`}
      briefTitle={isRule && "risk" in need.when && isOnlyNeed && !isStuck && `Needs ${needed}`}
      action={action}
    >
      {sentences.filter(Boolean).join(" ")}
    </Line>
  );
}

/** Who has approved a pending review, whose approval is missing, and why it must be theirs. */
export function Approvals({ review, action }: { review: ReviewDetail; action: ReactNode }) {
  const { nameOf } = usePeople();
  const youOrName = useYouOrName();
  const version = currentVersion(review);
  const lastVote = version.votes.at(-1);
  const unmet = unmetNeeds(version);
  // If any reviewer may approve, the approvals that a rule needs also satisfy the base policy.
  const isImplied = (need: Need) =>
    need.approverIds.length === 0 &&
    unmet.some((rule) => isRuleNeed(rule) && missingFor(rule, version) >= missingFor(need, version));
  const needs = unmet.filter((need) => isRuleNeed(need) || !isImplied(need));
  return (
    <>
      {version.errors > 0 ? (
        <Line icon={CircleX} tone="danger" title="Blocked by an error" action={action}>
          This version cannot be approved. The findings say what the next one must fix.
        </Line>
      ) : (
        needs.map((need) => (
          <Missing
            key={needs.indexOf(need)}
            review={review}
            need={need}
            isOnlyNeed={needs.length === 1}
            action={need === needs[0] && action}
          />
        ))
      )}
      {KIND_TRAITS[review.kind].askedInTerminal &&
        version.errors === 0 &&
        version.gatedBy.length > 0 &&
        !needs.some(isRuleNeed) && (
          <Line icon={ShieldAlert} title="It must be decided here" inBrief="nothing">
            The terminal cannot approve a {version.risk}-risk proposal.
          </Line>
        )}
      {lastVote && (
        <Line
          icon={CircleCheck}
          tone="success"
          inBrief="nothing"
          title={
            <>
              {listNames(version.votes.map(({ userId }) => nameOf(userId)))} approved{" "}
              <RelativeTime date={lastVote.at} className="whitespace-nowrap font-normal text-faint" />
            </>
          }
        />
      )}
      {review.assigneeId && <Line icon={UserRoundCheck} title={`Assigned to ${youOrName(review.assigneeId)}`} />}
    </>
  );
}
