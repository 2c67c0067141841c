import { listNames, usePeople } from "@/components/identity/project/people";
import { type Project, useProject } from "@/components/platform/data/hooks";
import type { ReviewDetail } from "@/components/reviews/queries";
import { costOfEdit } from "@/lib/reviews/edits/cost";

/** What a new version by this person would cost, and that in sentences. With none, it costs nothing. */
export function useEditCost(review: ReviewDetail) {
  const { me, members, nameOf } = usePeople();
  const { policy } = useProject(review.projectId) as Project;
  const cost = costOfEdit(review, policy, me, members);
  const { droppedIds, losesSay, mayApprove, strands, cheaperIds } = cost;
  const dropped = listNames(droppedIds.map((id) => (id === me.id ? "you" : nameOf(id))));
  const sentences = [
    droppedIds.length > 0 &&
      `The ${droppedIds.length > 1 ? "approvals" : "approval"} from ${dropped} will no longer count.`,
    losesSay &&
      (mayApprove
        ? "You become an author, so a stricter rule will need somebody else’s approval."
        : "You become an author, so you cannot approve it."),
    strands && "Too few people will be left who can approve it.",
  ].filter((sentence) => sentence !== false);
  return { ...cost, sentences, cheaperNames: listNames(cheaperIds.map(nameOf), "disjunction") };
}
