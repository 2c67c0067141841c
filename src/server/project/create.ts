import type { Context } from "../app";
import { eventActorOf, type MemberActor } from "../auth/actor";
import { projects } from "../events/areas";
import { createOnce } from "../events/idempotency";
import type { Transaction } from "../events/transaction";
import { transact } from "../events/write";
import { newId } from "../ids";
import { addMember } from "../member/members";

export async function openProject(transaction: Transaction, name: string) {
  await transaction.open(projects, transaction.projectId, { type: "create", nameRef: transaction.put(name) });
  await addMember(transaction, transaction.actor.userId, "owner");
}

export function createProject(context: Context<MemberActor>, { name }: { name: string }) {
  const id = newId();
  return transact(context.app, id, eventActorOf(context.actor), (transaction) =>
    createOnce(context, transaction.db, async () => {
      await openProject(transaction, name);
      return { id };
    }),
  );
}
