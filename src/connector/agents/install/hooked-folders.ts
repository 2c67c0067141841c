import type { Checkout } from "@/connector/repositories/checkout";
import { listWorktrees } from "@/connector/repositories/worktrees";

/** Claude Code shares only a main worktree's settings. A bare repository has none, so each worktree gets its own. */
export async function foldersToHook(checkout: Pick<Checkout, "root" | "commonDir">): Promise<string[]> {
  return checkout.root !== checkout.commonDir
    ? [checkout.root]
    : (await listWorktrees(checkout)).map(({ path }) => path);
}
