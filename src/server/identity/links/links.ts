import type { Role } from "@/lib/identity/projects/roles";
import { digestOfText } from "@/lib/platform/digest";
import { Refusal } from "@/lib/platform/refusal";
import type { Db } from "@/server/platform/db/client";
import { newId, newSecret } from "@/server/platform/ids";

const HOUR_MS = 3_600_000;
const LIFETIME_MS = { setup: 24 * HOUR_MS, invitation: 7 * 24 * HOUR_MS, reset: HOUR_MS };

type Purpose =
  | { kind: "setup" }
  | { kind: "invitation"; projectId: string; role: Role; userId: string }
  | { kind: "reset"; userId: string };

export type Link<Kind = Purpose["kind"]> = Extract<Purpose, { kind: Kind }> & { id: string };

/** The secret is in the fragment, which browsers send to no server, proxy or link preview. */
export async function createLink(db: Db, origin: string, purpose: Purpose) {
  const secret = newSecret();
  const link = { id: newId(), expiresAt: new Date(Date.now() + LIFETIME_MS[purpose.kind]) };
  await db.link.create({ data: { ...purpose, ...link, hash: digestOfText(secret) } });
  return { ...link, url: `${origin}/join#${secret}` };
}

const invalidLink = () =>
  new Refusal("not_found", "This link has been used, has expired or was revoked. Ask for a new one.");

export async function findLink(db: Db, secret: string): Promise<Link> {
  const link = await db.link.findFirst({ where: { hash: digestOfText(secret), expiresAt: { gt: new Date() } } });
  if (!link) throw invalidLink();
  return link as Link;
}

/** If two people use a link at once, one is refused. Using a set-up link deletes all other set-up links. */
export async function consumeLink(db: Db, { id, kind }: Link) {
  const { count } = await db.link.deleteMany({ where: kind === "setup" ? { kind } : { id } });
  if (count === 0) throw invalidLink();
}

export async function revokeResetLinks(db: Db, userId: string) {
  await db.link.deleteMany({ where: { kind: "reset", userId } });
}
