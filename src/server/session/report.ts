import { z } from "zod";
import { idField } from "@/lib/fields";
import { currentVersion, type Review, type WithdrawalReason } from "@/lib/review/review";
import { sessionKeyOf, sourceFields } from "@/lib/review/source";
import type { Context } from "../app";
import type { AgentActor } from "../auth/actor";
import type { Db } from "../db/client";
import { ROW_FIELDS, reviews, typedRow } from "../events/areas";
import { write } from "../events/write";
import { announceFinish } from "../notification/finish";
import { waiterOn } from "../review/waiters";

export const reportInput = z.object({
  sessionId: sourceFields.sessionId.unwrap(),
  event: z.enum(["prompted", "stopped", "continued", "ended"]),
  /** The reviews whose dialog was open when this happened. With it, a late report cannot close a newer review. */
  answered: z.array(idField).max(100).optional(),
});
type Input = z.infer<typeof reportInput>;

async function reasonToWithdraw(db: Db, review: Review, { event, answered }: Input): Promise<WithdrawalReason | null> {
  if (event === "ended") return "session_ended";
  // A session that goes on while its hook still waits was answered at its terminal. With no waiter, nothing is known.
  if (!(answered ? answered.includes(review.id) : await waiterOn(db, review.id))) return null;
  return currentVersion(review).requirement.terminalMayAnswer ? "answered_in_terminal" : "interrupted";
}

export async function reportSession(context: Context<AgentActor>, input: Input) {
  const { projectId, userId } = context.actor;
  await write(context, "propose", projectId, async (transaction) => {
    const where = { projectId, sessionKey: sessionKeyOf(userId, input.sessionId), state: "pending" };
    for (const row of await transaction.db.review.findMany({ where, select: ROW_FIELDS })) {
      const reason = await reasonToWithdraw(transaction.db, typedRow(reviews, row).snapshot, input);
      if (reason) await transaction.execute(reviews, row.id, { type: "withdraw", reason });
    }
  });
  if (input.event === "stopped") await announceFinish(context, input.sessionId);
}
