// Connectors of 0.1.0 used the current host name, which can change, and did not store it.
import type { z } from "zod";
import type { SessionDetails } from "@/lib/agents/sessions/session";
import { pathField } from "@/lib/platform/fields";
import { attachmentSchema } from "@/lib/repositories/checkout";
import type { Target } from "@/lib/repositories/target";
import { MAX_FORMER_NAMES } from "@/lib/reviews/source";
import { authorize } from "@/server/identity/auth/permissions";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { loadContents } from "@/server/platform/events/contents";
import { deleteCheckouts } from "./forget";
import { onlineAmong } from "./list";

const MAX_EVENTS_READ = 5_000;

export const machineNameInput = attachmentSchema.extend({ repository: pathField });

/** The names under which this token has proposed or worked in a folder of that name, the latest first. */
async function namesUsed(db: Db, { projectId, userId, tokenId }: AgentActor, repository: string) {
  const rows = await db.$queryRaw<{ ref: string }[]>`
    SELECT ref FROM (
      SELECT coalesce(data->>'targetRef', data->>'detailsRef') AS ref, position FROM "Event"
      WHERE "projectId" = ${projectId} AND actor->>'userId' = ${userId} AND actor->>'tokenId' = ${tokenId}
        AND type IN ('review.opened', 'review.revised', 'session.created', 'session.moved')
      ORDER BY position DESC LIMIT ${MAX_EVENTS_READ}
    ) recent WHERE ref IS NOT NULL GROUP BY ref ORDER BY max(position) DESC`;
  const refs = rows.map(({ ref }) => ref);
  const read = await loadContents(db, projectId, refs);
  const names = refs.flatMap((ref) => {
    const content = read<Target | SessionDetails>(ref);
    const target = "target" in content ? content.target : content;
    return target && (target.folder ?? target.repository) === repository ? target.machine : [];
  });
  return [...new Set(names)];
}

/** The name that such a checkout is stored under, and any others that it has had. Its duplicates are deleted. */
export async function findMachineName(
  context: Context<AgentActor>,
  { machine, path, repository }: z.infer<typeof machineNameInput>,
) {
  const { app, actor } = context;
  const { projectId, userId } = actor;
  await authorize(app.db, actor, "scan", projectId);
  const rows = await app.db.checkout.findMany({ where: { projectId, userId, path }, orderBy: { seenAt: "desc" } });
  const tokens = await app.db.agentToken.findMany({ where: { projectId, userId }, select: { id: true, name: true } });
  const used = await namesUsed(app.db, actor, repository);
  // The member may have a clone at the same path on another machine, with its own token.
  const own = rows.filter(
    (row) =>
      used.includes(row.machine) ||
      tokens.every(({ id }) => id === actor.tokenId) ||
      tokens.some(({ id, name }) => id === actor.tokenId && name.endsWith(` on ${row.machine}`)),
  );
  const online = await onlineAmong(
    app,
    rows.map(({ id }) => id),
  );
  const isOffline = ({ id }: { id: string }) => !online.includes(id);
  const kept = rows.find((row) => row.machine === machine) ?? own.find(isOffline) ?? own[0] ?? rows.find(isOffline);
  const name = kept?.machine ?? machine;

  const duplicates = own.filter((row) => row !== kept && isOffline(row));
  if (duplicates.length > 0)
    await deleteCheckouts(
      app,
      projectId,
      duplicates.map(({ id }) => id),
    );
  const others = rows.filter((row) => row !== kept && !duplicates.includes(row)).map((row) => row.machine);
  return {
    name,
    formerNames: used.filter((each) => each !== name && !others.includes(each)).slice(0, MAX_FORMER_NAMES),
  };
}
