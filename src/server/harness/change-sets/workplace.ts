import { basename } from "pathe";
import { Refusal } from "@/lib/platform/refusal";
import type { Target } from "@/lib/repositories/target";
import { notFound } from "@/server/identity/auth/permissions";
import type { App, Context } from "@/server/platform/context";
import { checkoutIdOf, worktreeIdIn } from "@/server/repositories/checkouts/ids";

/** Where a change set is applied. Its checkout may not have shown itself to the server yet. */
export interface Workplace {
  projectId: string;
  checkoutId: string;
  hostId: string;
  target: Target;
}

export const worktreeIdOf = ({ checkoutId, target }: Workplace) => worktreeIdIn(checkoutId, target.worktree);

export async function findWorkplaces({ db }: App, where: object) {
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

interface Whereabouts {
  worktreeId?: string;
  target?: Target;
  /** The path of the target's main worktree. */
  root?: string;
}

/** A person names any worktree. An agent proposes for its own member's: the one that it is in, or names, or the only one. */
export async function workplaceFor(
  { app, actor }: Context,
  { worktreeId, target, root }: Whereabouts,
): Promise<Workplace> {
  if (actor.kind === "member") {
    if (!worktreeId) throw new Refusal("invalid", "Name the worktree that the change is for.");
    const [named] = await findWorkplaces(app, { id: worktreeId });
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
  const own = await findWorkplaces(app, { projectId, checkout: { userId } });
  const [chosen, rival] = own.filter(({ id, isMain, target: { machine, worktree } }) =>
    worktreeId ? id === worktreeId : target ? machine === target.machine && worktree === target.worktree : isMain,
  );
  if (chosen && !rival) return chosen;
  const choices = own.slice(0, 20).map(({ id, target }) => `${id} (${target.worktree} on ${target.machine})`);
  throw new Refusal(
    "invalid",
    own.length === 0
      ? "You have no connected checkout to apply this in. Run `countersign connect` in the repository."
      : `Give the worktreeId of one of your worktrees: ${choices.join(", ")}.`,
  );
}
