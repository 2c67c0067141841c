import type { Context } from "../app";
import { eventActorOf, type MemberActor } from "../auth/actor";
import { projects } from "../events/areas";
import type { Transaction } from "../events/transaction";
import { transact } from "../events/write";
import { newId } from "../ids";
import { addMember } from "../member/members";

export async function openProject(transaction: Transaction, name: string) {
  await transaction.open(projects, transaction.projectId, { type: "create", nameRef: transaction.put(name) });
  await addMember(transaction, transaction.actor.userId, "owner");
}

export async function createProject({ app, actor }: Context<MemberActor>, { name }: { name: string }) {
  const id = newId();
  await transact(app, id, eventActorOf(actor), (transaction) => openProject(transaction, name));
  return { id };
}
