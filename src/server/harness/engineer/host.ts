import { NOT_SHARED, STOPPED } from "@/lib/harness/engineer/engineer";
import type { EngineerRequest } from "@/lib/harness/engineer/operations";
import { ENGINEER_OPERATIONS } from "@/lib/harness/engineer/operations";
import type { EngineerState } from "@/lib/harness/engineer/report";
import { Refusal } from "@/lib/platform/refusal";
import { notFound } from "@/server/identity/auth/permissions";
import type { Actor, AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { ConnectorUnavailable, operateOn } from "@/server/repositories/checkouts/operate";
import { onlineAmong } from "../checkouts/list";
import { announceEngineer } from "./chat";
import { launchOf } from "./settings";

/** The project's Engineer, with the checkout that runs it. Null before its first start, and after that checkout is forgotten. */
export async function findHost(db: Db, projectId: string) {
  const row = await db.engineer.findUnique({ where: { projectId } });
  const include = { worktrees: { select: { id: true, path: true, revision: true, harnessRevision: true } } };
  const checkout = row && (await db.checkout.findUnique({ where: { id: row.checkoutId }, include }));
  return row && checkout && { ...row, state: row.state as EngineerState, checkout };
}

export type Host = NonNullable<Awaited<ReturnType<typeof findHost>>>;

export async function requireHostingAgent({ app, actor }: Context<AgentActor>): Promise<Host> {
  const host = await findHost(app.db, actor.projectId);
  if (host?.checkout.userId === actor.userId) return host;
  throw new Refusal("forbidden", "The project's Harness Engineer does not run in this member's checkout.");
}

/** The Engineer works in the named worktree if that belongs to its checkout, and otherwise in the main one. */
export async function requestTo({ app, actor }: Context, { projectId, checkout }: Host, worktreeId?: string) {
  const { worktrees, path } = checkout;
  const worktree =
    worktrees.find(({ id }) => id === worktreeId) ?? worktrees.find((each) => each.path === path) ?? worktrees[0];
  if (!worktree) throw new Refusal("conflict", "This checkout has not been scanned yet.");
  const [launch, isHost] = [await launchOf(app.db, projectId), checkout.userId === actor.userId];
  return { checkoutId: checkout.id, worktree, launch, isHost } satisfies EngineerRequest;
}

/** Only a checkout's own member can start the Engineer there, since it runs on their machine and at their cost. */
export async function hostAt(context: Context, projectId: string, worktreeId: string): Promise<Host> {
  const { app, actor } = context;
  const found = await app.db.worktree.findUnique({ where: { id: worktreeId, projectId }, select: { checkout: true } });
  if (!found) throw notFound();
  const { id: checkoutId, userId } = found.checkout;
  const earlier = await findHost(app.db, projectId);
  if (earlier?.checkoutId === checkoutId) return earlier;
  if (userId !== actor.userId)
    throw new Refusal("forbidden", "You can start the Harness Engineer only in a checkout of your own.");
  const online = await onlineAmong(app, [checkoutId, ...(earlier ? [earlier.checkoutId] : [])]);
  if (!online.includes(checkoutId)) throw new ConnectorUnavailable(false);
  if (earlier && online.includes(earlier.checkoutId)) {
    if (earlier.state.status === "working")
      throw new Refusal("conflict", "The Harness Engineer is at work in another checkout. Wait until it is done.");
    const stop = { ...(await requestTo(context, earlier)), control: "stop" as const };
    await operateOn(app, earlier.checkoutId, ENGINEER_OPERATIONS["engineer.control"], stop);
  }
  const update = { checkoutId, state: STOPPED, askerIds: [], hasProposed: false };
  await app.db.engineer.upsert({ where: { projectId }, create: { projectId, ...update }, update });
  announceEngineer(app, projectId);
  return (await findHost(app.db, projectId)) as Host;
}

/**
 * A personal subscription cannot be shared with teammates. The connector checks this again, against the running
 * process.
 */
export function requireEngineerWriter(
  actor: Actor,
  { checkout, state }: { checkout: { userId: string }; state: { isShared: boolean } },
) {
  if (actor.userId !== checkout.userId && !state.isShared) throw new Refusal("forbidden", NOT_SHARED);
}
