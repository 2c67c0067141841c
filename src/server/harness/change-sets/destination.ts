import { basename } from "pathe";
import { Refusal } from "@/lib/platform/refusal";
import type { Target } from "@/lib/repositories/target";
import { notFound } from "@/server/identity/auth/permissions";
import type { App, Context } from "@/server/platform/context";
import { checkoutIdOf, worktreeIdIn } from "@/server/repositories/checkouts/ids";

/** Where a change set is applied. Its checkout may not have connected to the server yet. */
export interface Destination {
  projectId: string;
  checkoutId: string;
  hostId: string;
  target: Target;
}

export const worktreeIdOf = ({ checkoutId, target }: Destination) => worktreeIdIn(checkoutId, target.worktree);

export async function findDestinations({ db }: App, where: object) {
  const rows = await db.worktree.findMany({ where, omit: { summary: true }, include: { checkout: true } });
  return rows.map(({ id, projectId, path, branch, checkout }) => ({
    id,
    projectId,
    checkoutId: checkout.id,
    hostId: checkout.userId,
    isMain: path === checkout.path,
    target: {
      machine: checkout.machine,
      repository: basename(checkout.path),
      worktree: path,
      branch,
      repositoryId: checkout.repositoryId,
    },
  }));
}

interface Location {
  worktreeId?: string;
  target?: Target;
  /** The path of the target's main worktree. */
  root?: string;
}

/**
 * A person may name any worktree. An agent is limited to its own member's: the one that it names, the one that it is
 * in, or the only one.
 */
export async function destinationFor(
  { app, actor }: Context,
  { worktreeId, target, root }: Location,
): Promise<Destination> {
  if (actor.kind === "member") {
    if (!worktreeId) throw new Refusal("invalid", "Name the worktree that the change is for.");
    const [named] = await findDestinations(app, { id: worktreeId });
    if (!named) throw notFound();
    return named;
  }
  const { projectId, userId } = actor;
  if (target && root && !worktreeId)
    return {
      projectId,
      target,
      hostId: userId,
      checkoutId: checkoutIdOf(actor, { machine: target.machine, path: root }),
    };
  const own = await findDestinations(app, { projectId, checkout: { userId } });
  const [chosen, another] = own.filter(({ id, isMain, target: { machine, worktree } }) =>
    worktreeId ? id === worktreeId : target ? machine === target.machine && worktree === target.worktree : isMain,
  );
  if (chosen && !another) return chosen;
  const choices = own.slice(0, 20).map(({ id, target }) => `${id} (${target.worktree} on ${target.machine})`);
  throw new Refusal(
    "invalid",
    own.length === 0
      ? "You have no connected checkout to apply this in. Run `countersign connect` in the repository."
      : `Give the worktreeId of one of your worktrees: ${choices.join(", ")}.`,
  );
}
