import { TOKEN_PREFIX } from "@/lib/identity/pairing";
import { digestOfText } from "@/lib/platform/digest";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import type { Transaction } from "@/server/platform/events/transaction";
import { newId, newSecret } from "@/server/platform/ids";
import { authorize, notFound, roleAllows } from "../auth/permissions";
import { write } from "../auth/write";
import { recordAccess } from "../projects/record-access";

function record(
  transaction: Transaction,
  type: "token.created" | "token.revoked",
  token: { id: string; name: string },
) {
  return recordAccess(transaction, { type, tokenId: token.id, nameRef: transaction.put(token.name) });
}

/** Only the token's digest is stored. */
export async function addToken(transaction: Transaction, token: string, details: { name: string; paired: boolean }) {
  const { db, projectId, actor } = transaction;
  const data = {
    ...details,
    id: newId(),
    hash: digestOfText(token),
    projectId,
    userId: actor.userId,
    createdAt: new Date(),
  };
  await db.agentToken.create({ data });
  await record(transaction, "token.created", data);
  return data.id;
}

export async function removeTokens(transaction: Transaction, chosen: { id: string } | { userId: string }) {
  const where = { ...chosen, projectId: transaction.projectId };
  for (const token of await transaction.db.agentToken.findMany({ where }))
    await record(transaction, "token.revoked", token);
  await transaction.db.agentToken.deleteMany({ where });
}

export function createToken(context: Context, { projectId, name }: { projectId: string; name: string }) {
  const token = TOKEN_PREFIX + newSecret();
  return write(context, "connect", projectId, async (transaction) => ({
    id: await addToken(transaction, token, { name, paired: false }),
    token,
  }));
}

/** Owners see every token of the project; others, their own. */
export async function listTokens({ app: { db }, actor }: Context, { projectId }: { projectId: string }) {
  const role = await authorize(db, actor, "manageOwnAccess", projectId);
  return db.agentToken.findMany({
    where: { projectId, userId: roleAllows(role, "administer") ? undefined : actor.userId },
    omit: { hash: true },
    orderBy: { createdAt: "desc" },
  });
}

export async function revokeToken(context: Context, { id }: { id: string }) {
  const token = await context.app.db.agentToken.findUnique({ where: { id } });
  if (!token) throw notFound();
  const action = token.userId === context.actor.userId ? "manageOwnAccess" : "administer";
  await write(context, action, token.projectId, (transaction) => removeTokens(transaction, { id }));
}

/** Revokes only a token that came from pairing. One made in the browser may be in use elsewhere. */
export function revokeOwnToken(context: Context<AgentActor>) {
  const { projectId, tokenId: id } = context.actor;
  return write(context, "disconnect", projectId, async (transaction) => {
    const revoked = (await transaction.db.agentToken.count({ where: { id, paired: true } })) > 0;
    if (revoked) await removeTokens(transaction, { id });
    return { revoked };
  });
}
