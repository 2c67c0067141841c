import { existsSync } from "node:fs";
import { type Checkout, findCheckout, requireCheckout } from "./checkout";
import { git } from "./git";

export interface Worktree {
  path: string;
  branch: string | null;
}

/** The main worktree comes first, unless the repository is bare. Worktrees deleted by hand are left out. */
export async function listWorktrees({ commonDir }: Pick<Checkout, "commonDir">): Promise<Worktree[]> {
  const entries = (await git(commonDir, ["worktree", "list", "--porcelain"])).matchAll(/^worktree (.*)\nHEAD /gm);
  return [...entries].flatMap(([, path = ""]) => {
    const found = existsSync(`${path}/.git`) && findCheckout(path);
    return found && found.commonDir === commonDir ? { path: found.worktree, branch: found.branch } : [];
  });
}

/** The main worktree, or for a bare repository its first. */
export const firstCheckoutOf = async (repository: Pick<Checkout, "root" | "commonDir">) =>
  requireCheckout((await listWorktrees(repository))[0]?.path ?? repository.root);
