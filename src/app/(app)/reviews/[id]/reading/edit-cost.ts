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
  const others = droppedIds.filter((id) => id !== me.id).map(nameOf);
  const either = [
    others.length > 0 &&
      `The ${others.length > 1 ? "approvals" : "approval"} from ${listNames(others)} will no longer count.`,
    losesSay &&
      (mayApprove
        ? "You become an author, so a stricter rule will need somebody else’s approval."
        : "You become an author, so you cannot approve it."),
    strands && "Too few people will be left who can approve it.",
  ].filter((sentence) => sentence !== false);
  const sentences = droppedIds.includes(me.id) ? ["Your approval will no longer count.", ...either] : either;
  const ifApproving = cost.approvesAlone ? either : [...either, "It stays pending until a teammate approves it too."];
  return { ...cost, sentences, ifApproving, cheaperNames: listNames(cheaperIds.map(nameOf), "disjunction") };
}
