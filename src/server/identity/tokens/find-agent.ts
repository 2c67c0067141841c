import { TOKEN_PATTERN } from "@/lib/identity/pairing";
import { digestOfText } from "@/lib/platform/digest";
import type { AgentActor } from "@/server/platform/actor";
import type { Db } from "@/server/platform/db/client";
import { holdOn, onHold } from "../auth/holds";

const LAST_USED_PRECISION_MS = 60_000;

export async function findAgent(db: Db, token: string): Promise<AgentActor | null> {
  if (!TOKEN_PATTERN.test(token)) return null;
  const found = await db.agentToken.findUnique({ where: { hash: digestOfText(token) } });
  if (!found) return null;
  const { id, userId, projectId, lastUsedAt } = found;
  if (await holdOn(db, projectId)) throw onHold();
  if (Date.now() - (lastUsedAt?.getTime() ?? 0) > LAST_USED_PRECISION_MS) {
    // On a full disk an agent can still read.
    await db.agentToken.updateMany({ where: { id }, data: { lastUsedAt: new Date() } }).catch(() => {});
  }
  return { kind: "agent", userId, tokenId: id, projectId };
}
