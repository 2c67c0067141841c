import { resolve } from "node:path";
import { type Checkout, requireCheckout } from "./checkout";
import { git, nullIfNone, outputPath } from "./git";
import { layoutAt } from "./layout";

export interface Worktree {
  path: string;
  branch: string | null;
}

type Repository = Pick<Checkout, "root" | "commonDir">;

const ENTRY = /^worktree (.+?)\n(?:(bare)|HEAD \w+\n(?:branch refs\/heads\/([^\n]+)|[^\n]*))$/gms;

/** The real path of the worktree at `path`, if it is still this repository's. */
const confirm = ({ commonDir }: Repository, path: string) =>
  layoutAt(path).then(
    (layout) => (layout?.commonDir === commonDir ? layout.worktree : null),
    // One that git refuses to open stays listed, so that its scan can say why.
    () => resolve(path),
  );

/** For a submodule, or with `--separate-git-dir`, git lists the git folder in place of the main worktree. */
async function findMain(repository: Repository): Promise<string | null> {
  const configured = await git(repository, ["config", "core.worktree"]).catch(nullIfNone);
  return (
    (configured && (await confirm(repository, outputPath(repository, configured)))) ||
    confirm(repository, repository.root)
  );
}

/** The main worktree comes first, unless the repository is bare. Worktrees deleted by hand are left out. */
export async function listWorktrees(repository: Repository): Promise<Worktree[]> {
  const entries = [...(await git(repository, ["worktree", "list", "--porcelain"])).matchAll(ENTRY)];
  const worktrees: Worktree[] = [];
  for (const [index, [, listed = "", bare, branch = null]] of entries.entries()) {
    if (bare) continue;
    const path = (await confirm(repository, listed)) ?? (index === 0 && (await findMain(repository)));
    if (path) worktrees.push({ path, branch });
  }
  return worktrees;
}

/** The main worktree, or for a bare repository its first. */
export const firstCheckoutOf = async (repository: Repository) =>
  requireCheckout((await listWorktrees(repository))[0]?.path ?? repository.root);
