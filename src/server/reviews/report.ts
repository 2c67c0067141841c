// What an agent reports of its own review.

import type { ApprovalMode } from "@/lib/identity/projects/roles";
import { existing } from "@/lib/platform/events/decider";
import { differsFromSent, type ReviewCommand } from "@/lib/reviews/decide";
import { requireOwnAgent } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { reviews } from "./areas";
import { findReviewFor, type ReviewRow } from "./find";
import { isSuperseded, type Outcome } from "./outcome";

async function report(context: Context<AgentActor>, id: string, command: ReviewCommand, digest?: string) {
  const { projectId } = await findReviewFor(context, "propose", id);
  return write(context, "propose", projectId, async (transaction) => {
    const review = existing(await transaction.load(reviews, id));
    requireOwnAgent(context.actor, review);
    const { state } = isSuperseded(review, digest) ? review : await transaction.execute(reviews, id, command);
    return { state };
  });
}

/** Records which comments an answer holds, so that acknowledging it does not cover later comments. */
export async function recordSent(context: Context<AgentActor>, row: ReviewRow, { digest, commentIds }: Outcome) {
  if (!commentIds || !differsFromSent(row.snapshot, commentIds)) return;
  await write(context, "propose", row.projectId, (transaction) =>
    transaction.execute(reviews, row.id, { type: "send_comments", digest, commentIds }),
  );
}

export const recordQuestionsSent = (context: Context<AgentActor>, id: string, commentIds: string[]) =>
  report(context, id, { type: "send_questions", commentIds });

export const recordWaitingAgain = (context: Context<AgentActor>, id: string) =>
  report(context, id, { type: "wait_again" });

interface Receipt {
  id: string;
  digest: string;
  mode?: ApprovalMode | null;
  /** The comments that the model has been given. By default, those of the last answer. */
  commentIds?: string[];
  /** Confirms these questions, and no decision. */
  questionIds?: string[];
}

export const acknowledge = (context: Context<AgentActor>, { id, digest, mode, commentIds, questionIds }: Receipt) =>
  questionIds
    ? report(context, id, { type: "receive_questions", commentIds: questionIds })
    : report(context, id, { type: "deliver", digest, mode: mode ?? null, commentIds: commentIds ?? "as_sent" });

/** With `digest`, a waiter whose text has been replaced leaves the newer version waiting. */
export const withdraw = (
  context: Context<AgentActor>,
  { id, reason, digest }: { id: string; reason: "interrupted" | "expired"; digest?: string },
) => report(context, id, { type: "withdraw", reason }, digest);
