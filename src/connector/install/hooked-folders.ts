import { type Checkout, findCheckout } from "../checkout";
import { git } from "../git";

/** Claude Code shares only a main worktree's settings. A bare repository has none, so each worktree gets its own. */
export async function foldersToHook({ root, commonDir, worktree }: Checkout): Promise<string[]> {
  if (root !== commonDir) return [root];
  const entries = (await git(worktree, ["worktree", "list", "--porcelain"])).matchAll(/^worktree (.*)\nHEAD /gm);
  return [...new Set([...entries].flatMap(([, path = ""]) => findCheckout(path)?.worktree ?? []))];
}
