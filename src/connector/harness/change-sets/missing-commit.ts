import type { CheckoutConfig } from "@/connector/repositories/config";
import { readGitOrEmpty } from "@/connector/repositories/git-objects";
import { listWorktrees } from "@/connector/repositories/worktrees";
import { DIGEST_TRAILER } from "./order";

/** Searches for the digest trailer, so that a cherry-picked or rebased copy counts too. */
export async function worktreesWithoutCommit(
  { setup }: CheckoutConfig,
  { commit, digest }: { commit: string; digest: string },
) {
  const search = ["log", "-1", "--format=%H", `--grep=^${DIGEST_TRAILER}: ${digest}`, "HEAD", "--not", `${commit}^@`];
  const missing = [];
  for (const { path } of await listWorktrees(setup)) if (!(await readGitOrEmpty(path, search))) missing.push(path);
  return missing;
}
