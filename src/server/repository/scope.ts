// Which of a project's reviews are for the repository that `check` runs in.
import { basename } from "pathe";
import { type IdentityKeys, keysOf } from "@/lib/repository/identity";
import { findRepository, groupOf, groupsOf, isNews, type Repository } from "@/lib/repository/registry";
import { branchKeyOf } from "@/lib/repository/renames";
import { currentVersion, type Review, type Target } from "@/lib/review/review";
import type { Source } from "@/lib/review/source";
import type { Context } from "../app";
import type { AgentActor } from "../auth/actor";
import { roleAllows, roleIn } from "../auth/permissions";
import type { Db } from "../db/client";
import { loadContents } from "../events/contents";
import { write } from "../events/write";
import { loadRepositories, registerRepository } from "./identify";

export interface Scope {
  projectId: string;
  known: Repository[];
  /** The entries that stand for the caller's repository. */
  own: Repository[];
  /** Absent if the caller does not say where it runs. */
  clone?: IdentityKeys & { names: string[] };
}

/** An owner can only join repositories that the project has seen, and CI may be the first to see one. */
async function withNews(
  context: Context<AgentActor>,
  known: Repository[],
  { identity, repository }: NonNullable<Source["target"]>,
) {
  const { projectId, userId } = context.actor;
  if (!identity || !isNews(known, keysOf(identity))) return known;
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
  const known = await withNews(context, stored, target);
  const keys = keysOf(target.identity);
  const names = [target.repository, basename(target.identity.remote ?? target.repository)];
  return { projectId, known, own: groupOf(known, findRepository(known, keys)?.id), clone: { ...keys, names } };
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

/**
 * A review that was stored without an identity is placed by the best evidence that there is: the checkout that it came
 * from, the repository that reported its work, or its repository's name.
 */
export async function isInScope(db: Db, scope: Scope, review: Review, branches: string[], reportedFrom?: string) {
  const { projectId, known, own, clone } = scope;
  const isOwn = (repositoryId: string) => own.some(({ id }) => id === repositoryId);
  if (own.some(({ id }) => branches.some((branch) => branchKeyOf(branch, id) === review.branchKey))) return true;
  const { targetRef } = currentVersion(review);
  const read = await loadContents(db, projectId, [targetRef, ...own.map(({ nameRef }) => nameRef)]);
  const target = read<Target>(targetRef);
  if (target?.repositoryId) return isOwn(target.repositoryId);
  if (!clone) return true;

  const checkout = target && (await checkoutOf(db, projectId, review.ownerId, target));
  if (checkout && known.some(({ id }) => id === checkout.repositoryId)) return isOwn(checkout.repositoryId);
  if (checkout?.repositoryKeys.length) return matchesKeys([clone, ...own], checkout.repositoryKeys);
  if (reportedFrom) return isOwn(reportedFrom);
  const names = [...clone.names, ...own.map(({ nameRef }) => read(nameRef))];
  return names.some((name) => name.toLowerCase() === (target && basename(target.repository).toLowerCase()));
}

/** Other repositories that may really be this one: a fork, a moved remote, or what a shallow clone cannot rule out. */
export function relativesOf({ known, own, clone }: Scope): Repository[] {
  const mayBeSame = ({ rootKey, remoteKey }: Repository) =>
    !clone ||
    (rootKey && clone.rootKey ? rootKey === clone.rootKey : !remoteKey || !clone.remoteKey || !clone.rootKey) ||
    (remoteKey !== null && remoteKey === clone.remoteKey);
  return known.filter((each) => !own.includes(each) && mayBeSame(each));
}
