import type { Loaded } from "@/lib/harness/refresh/decider";
import { MAX_LISTED, REFRESH_OPERATIONS } from "@/lib/harness/refresh/operations";
import { changesBetween } from "@/lib/harness/refresh/stamps";
import { Refusal } from "@/lib/platform/refusal";
import { authorize, notFound } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import type { Context } from "@/server/platform/context";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import { loadContent } from "@/server/platform/events/contents";
import { operateOn } from "@/server/repositories/checkouts/operate";
import { sessionHarnesses } from "../areas";
import { announceRefresh, presentHarnessOf } from "./revision";

/** A notice wakes somebody's agent, so a session gets at most one for each revision. */
export async function notifySession(context: Context, { id }: { id: string }) {
  const { app, actor } = context;
  const row = await app.db.sessionHarness.findUnique({ where: { id }, select: ROW_FIELDS });
  if (!row) throw notFound();
  const { projectId, snapshot } = typedRow(sessionHarnesses, row);
  await authorize(app.db, actor, "steer", projectId);
  const present = await presentHarnessOf(app.db, snapshot.worktreeId);
  if (!present) throw new Refusal("conflict", "This session's worktree is gone.");
  const { sessionId, stamps } = await loadContent<Loaded>(app.db, projectId, snapshot.loadedRef);
  const paths = changesBetween(stamps, present.stamps).map(({ path }) => path);
  const { revision, checkoutId } = present;
  if (paths.length === 0) throw new Refusal("conflict", "This session is up to date.");
  if (snapshot.receipt?.revision === revision) return;
  await operateOn(app, checkoutId, REFRESH_OPERATIONS["session.notify"], {
    sessionId,
    revision,
    paths: paths.slice(0, MAX_LISTED),
  });
  await write(context, "steer", projectId, (transaction) =>
    transaction.execute(sessionHarnesses, id, { type: "refresh.notified", revision }),
  );
  announceRefresh(app, projectId);
}
