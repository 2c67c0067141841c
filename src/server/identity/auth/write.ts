import type { Role } from "@/lib/identity/projects/roles";
import { eventActorOf } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { createOnce } from "@/server/platform/events/idempotency";
import { transact } from "@/server/platform/events/transact";
import type { Transaction } from "@/server/platform/events/transaction";
import { type Action, authorizeIn } from "./permissions";

/** `transact` for a caller who is allowed the action. */
export const write = <Result>(
  context: Context,
  action: Action,
  projectId: string,
  work: (transaction: Transaction, role: Role) => Promise<Result>,
) =>
  transact(context.app, projectId, eventActorOf(context.actor), async (transaction) => {
    const role = await authorizeIn(transaction, context.actor, action);
    return createOnce(context, transaction.db, () => work(transaction, role));
  });
