import { removeCredentials } from "@/lib/platform/credentials/remove";
import { sessionKeyOf } from "@/lib/reviews/keys";
import { PLAN } from "@/lib/reviews/kinds/plan";
import { currentVersion, isDecided, type Review } from "@/lib/reviews/review";
import type { Source } from "@/lib/reviews/source";
import { write } from "@/server/identity/auth/write";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { reviews } from "./areas";
import { latestReview } from "./find";
import { describeLackingEdits } from "./lacking-edits";
import { describeDecision, readFeedback } from "./outcome";
import { addProposal, reviewUrl } from "./propose";

interface Verdict {
  verdict: "approved" | "terminal" | "stop";
  id: string;
  /** For the model: the reviewers' words, or why it must stop. */
  message?: string;
  /** For the model alone, if there is no message: what to do when the work is finished. */
  next?: string;
  /** For `review.acknowledge`, once the model has been given the message. */
  receipt?: { id: string; digest: string; commentIds: string[] };
}

/** The agent has left plan mode with this text. Says whether that text is what was approved. */
export function confirmPlan(
  context: Context<AgentActor>,
  { markdown: sent, ...source }: Source & { markdown: string; sessionId: string },
) {
  const { projectId, userId } = context.actor;
  const markdown = removeCredentials(sent);
  return write(context, "propose", projectId, async (transaction): Promise<Verdict> => {
    const { db } = transaction;
    const last = await latestReview(db, {
      projectId,
      kind: PLAN,
      sessionKey: sessionKeyOf(userId, source.sessionId),
    });
    const propose = (replacesEdit?: boolean) =>
      addProposal(transaction, { ...source, kind: PLAN, content: markdown, replacesEdit }, last);
    const stop = ({ id }: Review, cause: string): Verdict => ({
      verdict: "stop",
      id,
      message: `${cause} Do not start the work. It is waiting for review at ${reviewUrl(context.origin, id)}`,
    });
    async function send(review: Review, commentIds: string[]) {
      const { digest } = currentVersion(review);
      await transaction.execute(reviews, review.id, { type: "send_comments", digest, commentIds });
      return commentIds.length > 0 ? { id: review.id, digest, commentIds } : undefined;
    }
    async function approvedInTerminal(review: Review): Promise<Verdict> {
      const { id } = review;
      const hasComments = await db.comment.findFirst({ where: { reviewId: id }, select: { id: true } });
      const lacking = await describeLackingEdits(db, projectId, review);
      if (!hasComments) return { verdict: "terminal", id, message: lacking };
      const { feedback, commentIds } = await readFeedback(transaction, { id, projectId, snapshot: review });
      const written = feedback && `The plan was approved in the terminal. Its reviewers had written:\n\n${feedback}`;
      const message = [written, lacking].filter(Boolean).join("\n\n") || undefined;
      return { verdict: "terminal", id, message, receipt: await send(review, commentIds) };
    }
    const isSameText = last && currentVersion(last).contentRef === transaction.put(markdown);

    if (last && isDecided(last.state)) {
      const { id, state } = last;
      await transaction.execute(reviews, id, { type: "deliver", digest: currentVersion(last).digest, mode: null });
      if (state === "approved" && !isSameText) {
        return stop(
          await propose(),
          "The plan file changed while it was being reviewed, and the approval does not cover the new text.",
        );
      }
      const { message, feedback, commentIds } = await describeDecision(
        transaction,
        { id, projectId, snapshot: last },
        state,
      );
      const receipt = await send(last, commentIds);
      const { afterApproval } = transaction.registry.kinds[PLAN];
      const hasNews = feedback || currentVersion(last).lacksEdits;
      return state === "approved"
        ? { verdict: "approved", id, message: hasNews && message, receipt, next: hasNews ? undefined : afterApproval }
        : { verdict: "stop", id, message, receipt };
    }
    if (isSameText && last.withdrawal?.reason === "approved_in_terminal") return approvedInTerminal(last);

    // The terminal shows the agent's own text, so approving there drops a reviewer's edit.
    const shown = last && currentVersion(last);
    const review = await propose(Boolean(!isSameText && shown?.editorId && shown.requirement.terminalMayAnswer));
    if (!currentVersion(review).requirement.terminalMayAnswer)
      return stop(review, "This plan has not been approved by the team.");
    return approvedInTerminal(
      await transaction.execute(reviews, review.id, { type: "withdraw", reason: "approved_in_terminal" }),
    );
  });
}
