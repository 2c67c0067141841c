import { z } from "zod";
import { redactCredentials } from "@/lib/platform/credentials/scan";
import { filledTextField, idField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { Refusal } from "@/lib/platform/refusal";
import { afterReply } from "@/lib/reviews/asks/words";
import { authorize, notFound, requireOwnAgent } from "@/server/identity/auth/permissions";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { addComment } from "../comments/add";
import { findReviewFor } from "../find";

export const replyInput = z.object({
  questionId: idField,
  text: filledTextField("The answer", LIMITS.message),
});

/** Posts an agent's answer in the thread of a reviewer's question. */
export async function replyToQuestion(context: Context<AgentActor>, { questionId, text }: z.infer<typeof replyInput>) {
  const { app, actor } = context;
  const comment = await app.db.comment.findUnique({ where: { id: questionId }, select: { reviewId: true } });
  if (!comment) throw notFound();
  const { projectId, snapshot: review } = await findReviewFor(context, "propose", comment.reviewId);
  await authorize(app.db, actor, "propose", projectId);
  requireOwnAgent(actor, review);
  if (!review.asks?.some(({ id }) => id === questionId))
    throw new Refusal("invalid", "This comment is not a question to the agent.");
  // The same answer to the same question is stored once, since a model repeats a call that got no response.
  const answer = { reviewId: review.id, replyTo: questionId, body: redactCredentials(text), requestId: questionId };
  const { id } = await addComment(context, answer);
  return { id, reviewId: review.id, message: afterReply(review.isAnswering === true) };
}
