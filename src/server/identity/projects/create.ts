import { eventActorOf, type MemberActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { createOnce } from "@/server/platform/events/idempotency";
import { transact } from "@/server/platform/events/transact";
import type { Transaction } from "@/server/platform/events/transaction";
import { newId } from "@/server/platform/ids";
import { projects } from "../areas";
import { addMember } from "./members";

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
