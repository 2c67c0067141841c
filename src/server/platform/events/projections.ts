import type { Database, Db } from "../db/client";
import { olderServerError, RUNNING_SERVERS } from "../db/served";
import { rebuildTable } from "./read-tables";
import type { Projection, Registry } from "./registry";
import { BrokenLog } from "./replay";

/** All that is derived from the log. The indexes read the tables, so they come last. */
export const projectionsOf = ({ areas, indexes }: Registry): Projection[] => [
  ...areas.map((area) => ({
    name: area.name,
    version: area.version,
    rebuild: (db: Db, projectId: string) => rebuildTable(db, projectId, area),
  })),
  ...indexes,
];

const MAX_REBUILD_MS = 24 * 3_600_000;

async function outdatedProjections(db: Db, registry: Registry) {
  const projections = projectionsOf(registry);
  const stored = new Map((await db.projection.findMany()).map(({ name, version }) => [name, version]));
  const builtWith = (name: string) => stored.get(name) ?? 1;
  if (projections.some(({ name, version }) => builtWith(name) > version)) {
    throw new Error("This database was written by a newer Countersign. Upgrade Countersign to open it.");
  }
  return projections.filter(({ name, version }) => builtWith(name) < version);
}

async function rebuildOutdated(db: Db, registry: Registry) {
  // Blocks writers and any other starting server, which then finds nothing left to rebuild.
  await db.$executeRaw`LOCK TABLE "LogHead" IN EXCLUSIVE MODE`;
  const outdated = await outdatedProjections(db, registry);
  if (outdated.length === 0) return;
  if ((await db.$queryRawUnsafe<unknown[]>(RUNNING_SERVERS)).length > 0) throw olderServerError();
  for (const { projectId } of await db.logHead.findMany()) {
    try {
      for (const { rebuild } of outdated) await rebuild(db, projectId);
    } catch (error) {
      if (!(error instanceof BrokenLog)) throw error;
      throw new Error(`Project ${projectId} cannot be upgraded: ${error.message}. Restore a backup from before that.`);
    }
  }
  for (const { name, version } of outdated) {
    await db.projection.upsert({ where: { name }, create: { name, version }, update: { version } });
  }
}

/** Rebuilds what an earlier release derived differently. It is one transaction, so an interrupted upgrade starts over. */
export async function upgradeProjections(database: Database, registry: Registry, announce = () => {}) {
  if ((await outdatedProjections(database, registry)).length === 0) return;
  if (await database.logHead.findFirst()) announce();
  await database.$transaction((db) => rebuildOutdated(db, registry), { timeout: MAX_REBUILD_MS });
}
