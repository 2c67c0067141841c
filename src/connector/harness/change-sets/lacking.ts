import { ask } from "@/connector/repositories/git-objects";
import type { Site } from "@/connector/repositories/setup";
import { listWorktrees } from "@/connector/repositories/worktrees";
import { DIGEST_TRAILER } from "./order";

/** Searches for the digest trailer, so that a cherry-picked or rebased copy counts too. */
export async function worktreesLacking({ setup }: Site, { commit, digest }: { commit: string; digest: string }) {
  const search = ["log", "-1", "--format=%H", `--grep=^${DIGEST_TRAILER}: ${digest}`, "HEAD", "--not", `${commit}^@`];
  const lacking = [];
  for (const { path } of await listWorktrees(setup)) if (!(await ask(path, search))) lacking.push(path);
  return lacking;
}
