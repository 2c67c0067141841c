import { basename } from "pathe";
import type { Lookup } from "@/lib/changes/edits";
import { refusePath } from "@/lib/changes/paths";
import type { Found } from "@/lib/changes/proposal";
import type { StoredScan } from "@/lib/harness/delta";
import type { SourceFile } from "@/lib/harness/file";
import { Refusal } from "@/lib/refusal";
import type { Target } from "@/lib/review/review";
import type { App, Context } from "../app";
import { notFound } from "../auth/permissions";
import { idFrom } from "../checkout/attach";
import { readScan } from "../harness/get";
import { readTexts } from "../harness/texts";

/** Where a change set is applied. Its checkout may not have shown itself to the server yet. */
export interface Workplace {
  projectId: string;
  checkoutId: string;
  hostId: string;
  target: Target;
}

export const worktreeIdOf = ({ checkoutId, target }: Workplace) => idFrom(checkoutId, target.worktree);

export async function findWorkplaces({ db }: App, where: object) {
  const rows = await db.worktree.findMany({ where, omit: { summary: true }, include: { checkout: true } });
  return rows.map(({ id, projectId, path, branch, checkout }) => ({
    id,
    projectId,
    checkoutId: checkout.id,
    hostId: checkout.userId,
    isMain: path === checkout.path,
    target: { machine: checkout.machine, repository: basename(checkout.path), worktree: path, branch },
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
    return { projectId, target, hostId: userId, checkoutId: idFrom(projectId, userId, target.machine, root) };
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

// A file's report is the same object until the file changes, so each text is fetched and parsed once.
const sources = new WeakMap<object, SourceFile>();
const NO_SCAN: StoredScan = { revision: 0, files: [], summary: null };

/** The worktree's harness as it was last scanned. `bases` stand in for the files that they name. */
export async function scannedAt({ db }: App, workplace: Workplace, bases: Found[] = []) {
  const stamp = await db.worktree.findUnique({ where: { id: worktreeIdOf(workplace) }, omit: { summary: true } });
  const scan = stamp ? await readScan(db, stamp) : NO_SCAN;
  const files = scan.files.filter(({ digest, obstacle }) => digest || obstacle);
  const unread = files.filter((file) => !sources.has(file));
  const texts = await readTexts(
    db,
    workplace.projectId,
    unread.flatMap(({ digest }) => digest ?? []),
  );
  for (const file of unread) {
    const { path, aliases, size, executable, digest, obstacle } = file;
    sources.set(file, {
      path,
      aliases,
      size,
      executable,
      digest,
      obstacle,
      secrets: [],
      text: texts.get(digest ?? "") ?? null,
    });
  }
  const all = files.flatMap((file) => sources.get(file) ?? []);
  const byPath = new Map(all.flatMap((file) => [file.path, ...file.aliases].map((path) => [path, file])));
  const given = new Map(bases.map((base) => [base.path, base]));

  const lookup: Lookup = (path) => {
    const base = given.get(path);
    if (base) return base;
    if (!scan.summary)
      throw new Refusal("conflict", "This worktree has not been scanned yet. Run `countersign connector` in it.");
    const file =
      byPath.get(path) ?? [...byPath.values()].find((each) => each.obstacle && path.startsWith(`${each.path}/`));
    if (!file) return { path, real: path, file: null };
    if (file.obstacle) throw refusePath(path, `cannot be changed. ${file.obstacle.message}`);
    if (file.text === null) throw new Refusal("conflict", "The harness is changing just now. Try again.");
    return { path, real: file.path, file: { text: file.text, executable: file.executable } };
  };
  const uncommitted = new Set(scan.files.filter((file) => file.uncommitted).map(({ path }) => path));
  return { sources: all, paths: [...byPath.keys()], uncommitted, lookup };
}

export type Scanned = Awaited<ReturnType<typeof scannedAt>>;
