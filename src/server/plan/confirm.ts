import { currentVersion, isDecided, type Review } from "@/lib/review/review";
import { type Source, sessionKeyOf } from "@/lib/review/source";
import type { Context } from "../app";
import type { AgentActor } from "../auth/actor";
import { reviews } from "../events/areas";
import { write } from "../events/write";
import { latestReview } from "../review/find";
import { describeDecision } from "../review/outcome";
import { addProposal, reviewUrl } from "../review/propose";

interface Verdict {
  verdict: "approved" | "terminal" | "stop";
  id: string;
  /** For the model: the reviewers' words, or why it must stop. */
  message?: string;
}

/** The agent has left plan mode with this text. Says whether that text is what was approved. */
export function confirmPlan(
  context: Context<AgentActor>,
  { markdown, ...source }: Source & { markdown: string; sessionId: string },
) {
  const { projectId, userId } = context.actor;
  return write(context, "propose", projectId, async (transaction): Promise<Verdict> => {
    const { db } = transaction;
    const last = await latestReview(db, {
      projectId,
      kind: "plan",
      sessionKey: sessionKeyOf(userId, source.sessionId),
    });
    const propose = () => addProposal(transaction, { ...source, kind: "plan", content: markdown }, last);
    const stop = ({ id }: Review, cause: string): Verdict => ({
      verdict: "stop",
      id,
      message: `${cause} Do not start the work. It is waiting for review at ${reviewUrl(context.origin, id)}`,
    });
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
      const { message, feedback } = await describeDecision(db, { id, projectId, snapshot: last }, state);
      return state === "approved"
        ? { verdict: "approved", id, message: feedback && message }
        : { verdict: "stop", id, message };
    }
    if (isSameText && last.withdrawal?.reason === "approved_in_terminal") return { verdict: "terminal", id: last.id };

    const review = await propose();
    if (!currentVersion(review).requirement.terminalMayAnswer)
      return stop(review, "This plan has not been approved by the team.");
    await transaction.execute(reviews, review.id, { type: "withdraw", reason: "approved_in_terminal" });
    return { verdict: "terminal", id: review.id };
  });
}
