// What an agent reports of its own review.
import { existing } from "@/lib/events/decider";
import type { ApprovalMode } from "@/lib/project/roles";
import type { ReviewCommand } from "@/lib/review/decide";
import type { Context } from "../app";
import type { AgentActor } from "../auth/actor";
import { requireOwnAgent } from "../auth/permissions";
import { reviews } from "../events/areas";
import { write } from "../events/write";
import { findReview } from "./find";
import { isSuperseded } from "./outcome";

async function report(context: Context<AgentActor>, id: string, command: ReviewCommand, digest?: string) {
  const { projectId } = await findReview(context.app.db, id);
  return write(context, "propose", projectId, async (transaction) => {
    const review = existing(await transaction.load(reviews, id));
    requireOwnAgent(context.actor, review);
    const { state } = isSuperseded(review, digest) ? review : await transaction.execute(reviews, id, command);
    return { state };
  });
}

export const acknowledge = (
  context: Context<AgentActor>,
  { id, digest, mode }: { id: string; digest: string; mode?: ApprovalMode | null },
) => report(context, id, { type: "deliver", digest, mode: mode ?? null });

/** With `digest`, a waiter whose text has been replaced leaves the newer version waiting. */
export const withdraw = (
  context: Context<AgentActor>,
  { id, reason, digest }: { id: string; reason: "interrupted" | "expired"; digest?: string },
) => report(context, id, { type: "withdraw", reason }, digest);
