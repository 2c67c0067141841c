// Which of a project's reviews are for the repository that `check` runs in.
import { basename } from "pathe";
import { findRepository, groupOf, groupsOf, hasNewKeys, type Repository } from "@/lib/identity/projects/repositories";
import { type IdentityKeys, keysOf } from "@/lib/identity/projects/repository-identity";
import { plainNameOf } from "@/lib/repositories/remote";
import { branchKeyOf } from "@/lib/repositories/renames";
import type { Target } from "@/lib/repositories/target";
import { currentVersion, type Review } from "@/lib/reviews/review";
import type { Source } from "@/lib/reviews/source";
import { roleAllows, roleIn } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { loadContent, loadContents } from "@/server/platform/events/contents";
import { loadRepositories, registerRepository } from "@/server/repositories/identify";

export interface Scope {
  projectId: string;
  known: Repository[];
  /** The entries that stand for the caller's repository. */
  own: Repository[];
  /** Absent if the caller does not say where it runs. */
  clone?: IdentityKeys & Pick<Target, "machine" | "worktree"> & { folder: string; remote: string | null };
}

/** An owner can only join repositories that the project has seen, and CI may be the first to see one. */
async function withRegistered(
  context: Context<AgentActor>,
  known: Repository[],
  { identity, repository }: NonNullable<Source["target"]>,
) {
  const { projectId, userId } = context.actor;
  if (!identity || !hasNewKeys(known, keysOf(identity))) return known;
  const role = await roleIn(context.app.db, projectId, userId);
  if (!role || !roleAllows(role, "scan")) return known;
  return write(context, "scan", projectId, async (transaction) => {
    await registerRepository(transaction, identity, repository);
    return loadRepositories(transaction);
  });
}

export async function scopeOf(
  context: Context<AgentActor>,
  stored: Repository[],
  target: Source["target"],
): Promise<Scope> {
  const { projectId } = context.actor;
  if (!target?.identity) {
    const [only = [], other] = groupsOf(stored);
    return { projectId, known: stored, own: other ? [] : only };
  }
  const known = await withRegistered(context, stored, target);
  const keys = keysOf(target.identity);
  const { machine, worktree, repository: folder, identity } = target;
  const clone = { ...keys, machine, worktree, folder, remote: identity.remote };
  return { projectId, known, own: groupOf(known, findRepository(known, keys)?.id), clone };
}

/** The last key is that of reviews whose repository is not known. */
export const branchKeysIn = (repositories: Repository[], branch: string) => [
  ...repositories.map(({ id }) => branchKeyOf(branch, id)),
  branchKeyOf(branch),
];

async function checkoutOf(db: Db, projectId: string, userId: string, { machine, repository, worktree }: Target) {
  const worktrees = { where: { path: worktree }, select: { id: true } };
  const rows = await db.checkout.findMany({ where: { projectId, userId }, include: { worktrees } });
  const onMachine = rows.filter((row) => row.machine === machine);
  return (
    [...onMachine, ...rows].find((row) => row.worktrees.length > 0) ??
    onMachine.find((row) => basename(row.path) === repository)
  );
}

/** An older connector reported the digests of its root commits and, last, of its origin if it had one. */
function matchesKeys(clones: IdentityKeys[], digests: string[]) {
  const has = (key: string | null) => key !== null && digests.includes(key);
  return clones.some(
    ({ rootKey, remoteKey }) => has(remoteKey) || (has(rootKey) && (!remoteKey || digests.length === 1)),
  );
}

/** A name is weak evidence, so it counts only where nothing else could be meant by it. */
async function isNamedBy(db: Db, { projectId, known, own, clone }: Required<Scope>, target: Target) {
  const isMeant = (name: string | null) =>
    name !== null && basename(name).toLowerCase() === basename(target.repository).toLowerCase();
  if (isMeant(clone.folder)) {
    if (clone.worktree === target.worktree) return true;
    // Another folder of that name on the same machine is no evidence. The plan's own folder will report its repository.
    if (clone.machine === target.machine) return false;
  }
  const read = await loadContents(
    db,
    projectId,
    known.flatMap(({ nameRef, remoteRef }) => [nameRef, remoteRef]),
  );
  const named = known.filter(
    ({ nameRef, remoteRef }) => isMeant(plainNameOf(read(nameRef))) || isMeant(read(remoteRef)),
  );
  if (named.some((each) => !own.includes(each))) return false;
  return named.length > 0 || isMeant(clone.folder) || isMeant(clone.remote);
}

/**
 * A review that was stored without an identity is placed by the best evidence that there is: the checkout that it came
 * from, the repository that reported its work, or its repository's name.
 */
export async function isInScope(db: Db, scope: Scope, review: Review, branches: string[], reportedFrom?: string) {
  const { projectId, known, own, clone } = scope;
  const isOwn = (repositoryId: string) => own.some(({ id }) => id === repositoryId);
  if (own.some(({ id }) => branches.some((branch) => branchKeyOf(branch, id) === review.branchKey))) return true;
  const { targetRef } = currentVersion(review);
  const target = targetRef ? await loadContent<Target>(db, projectId, targetRef) : null;
  if (target?.repositoryId) return isOwn(target.repositoryId);
  if (!clone) return true;

  const checkout = target && (await checkoutOf(db, projectId, review.ownerId, target));
  if (checkout && known.some(({ id }) => id === checkout.repositoryId)) return isOwn(checkout.repositoryId);
  if (checkout?.repositoryKeys.length) return matchesKeys([clone, ...own], checkout.repositoryKeys);
  if (reportedFrom) return isOwn(reportedFrom);
  return target !== null && isNamedBy(db, { ...scope, clone }, target);
}

/** Other repositories that may really be this one: a fork, a moved remote, or what a shallow clone cannot rule out. */
export function relativesOf({ known, own, clone }: Scope): Repository[] {
  const mayBeSame = ({ rootKey, remoteKey }: Repository) =>
    !clone ||
    (rootKey && clone.rootKey ? rootKey === clone.rootKey : !remoteKey || !clone.remoteKey || !clone.rootKey) ||
    (remoteKey !== null && remoteKey === clone.remoteKey);
  return known.filter((each) => !own.includes(each) && mayBeSame(each));
}
