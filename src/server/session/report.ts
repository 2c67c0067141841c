import { z } from "zod";
import { currentVersion, type Review, type WithdrawalReason } from "@/lib/review/review";
import { sessionKeyOf, sourceFields } from "@/lib/review/source";
import type { Context } from "../app";
import type { AgentActor } from "../auth/actor";
import type { Db } from "../db/client";
import { ROW_FIELDS, reviews, typedRow } from "../events/areas";
import { write } from "../events/write";
import { waiterOn } from "../review/waiters";

export const reportInput = z.object({
  sessionId: sourceFields.sessionId.unwrap(),
  event: z.enum(["prompted", "stopped", "continued", "ended"]),
});
type Input = z.infer<typeof reportInput>;

async function reasonToWithdraw(db: Db, review: Review, event: Input["event"]): Promise<WithdrawalReason | null> {
  if (event === "ended") return "session_ended";
  // A session that goes on while its hook still waits was answered at its terminal. With no waiter, nothing is known.
  if (!(await waiterOn(db, review.id))) return null;
  return currentVersion(review).requirement.terminalMayAnswer ? "answered_in_terminal" : "interrupted";
}

export async function reportSession(context: Context<AgentActor>, { sessionId, event }: Input) {
  const { projectId, userId } = context.actor;
  await write(context, "propose", projectId, async (transaction) => {
    const where = { projectId, sessionKey: sessionKeyOf(userId, sessionId), state: "pending" };
    for (const row of await transaction.db.review.findMany({ where, select: ROW_FIELDS })) {
      const reason = await reasonToWithdraw(transaction.db, typedRow(reviews, row).snapshot, event);
      if (reason) await transaction.execute(reviews, row.id, { type: "withdraw", reason });
    }
  });
}
