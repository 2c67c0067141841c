import { commandsFor } from "@/lib/harness/refresh/commands";
import type { Loaded } from "@/lib/harness/refresh/decider";
import { MAX_LISTED } from "@/lib/harness/refresh/operations";
import { changesBetween, greatestNeed } from "@/lib/harness/refresh/stamps";
import { listSessions } from "@/server/agents/sessions/list";
import type { Context } from "@/server/platform/context";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import { loadContents } from "@/server/platform/events/contents";
import { sessionHarnesses } from "../areas";
import { presentHarnessOf } from "./revision";

/** How the harness of each session that has not ended compares with its worktree's. */
export async function listRefreshes(context: Context, { projectId }: { projectId: string }) {
  const { db } = context.app;
  const owners = new Map((await listSessions(context, { projectId })).map(({ id, ownerId }) => [id, ownerId]));
  const found = await db.sessionHarness.findMany({ where: { id: { in: [...owners.keys()] } }, select: ROW_FIELDS });
  const rows = found.map((row) => typedRow(sessionHarnesses, row));
  const refs = rows.map(({ snapshot }) => snapshot.loadedRef);
  const read = await loadContents(db, projectId, refs);
  const worktreeIds = [...new Set(rows.map(({ snapshot }) => snapshot.worktreeId))];
  const harnesses = await Promise.all(worktreeIds.map((id) => presentHarnessOf(db, id)));

  return rows.flatMap(({ id, snapshot: { worktreeId, loadedRef, revision, notice, receipt } }) => {
    const present = harnesses[worktreeIds.indexOf(worktreeId)];
    if (!present) return [];
    const loaded = read<Loaded>(loadedRef);
    const changes = changesBetween(loaded.stamps, present.stamps);
    const isOwn = owners.get(id) === context.actor.userId;
    const named = isOwn ? changes : changes.filter(({ path }) => !present.isHidden(path));
    const isCurrent = (fact: { revision: number } | null) => changes.length > 0 && fact?.revision === present.revision;
    return {
      id,
      worktreeId,
      role: loaded.role,
      loadedRevision: Math.min(revision, present.revision),
      harnessRevision: present.revision,
      /** Null while it is up to date. */
      need: greatestNeed(
        changes.map(({ path }) => path),
        loaded.role,
      ),
      changeCount: changes.length,
      changes: named.slice(0, MAX_LISTED),
      notice: isCurrent(notice) ? notice : null,
      deliveredAt: isCurrent(receipt) ? (receipt?.at ?? null) : null,
      commands: isOwn ? commandsFor(present.path, loaded) : null,
    };
  });
}
