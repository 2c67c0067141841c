import type { Checkout } from "@/connector/repositories/checkout";
import { git } from "@/connector/repositories/git";
import { defaultBranchOf } from "../branches";
import { changedFiles, gitOutputOrNull } from "./changed-files";
import { readCi, shortName } from "./ci";

const FETCH_ADVICE = "In CI, fetch the whole history (fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab).";

/** With a detached HEAD, the one branch that points at it. */
async function branchAtHead(folder: string): Promise<string | undefined> {
  const refs = await git(folder, [
    "for-each-ref",
    "--points-at=HEAD",
    "--format=%(refname)",
    "refs/heads",
    "refs/remotes/origin",
  ]);
  const names = new Set(
    refs
      .split("\n")
      .map(shortName)
      .filter((name) => name && name !== "HEAD"),
  );
  return names.size === 1 ? [...names][0] : undefined;
}

async function forkPoint(folder: string, base: string): Promise<string> {
  // Prefer the remote branch: a local one may be stale, or have commits that nobody has reviewed.
  for (const ref of [`refs/remotes/origin/${base}`, `refs/heads/${base}`]) {
    if (!(await gitOutputOrNull(folder, "rev-parse", "--verify", "--quiet", ref))) continue;
    const fork = await gitOutputOrNull(folder, "merge-base", ref, "HEAD");
    if (!fork) throw new Error(`HEAD has no history in common with ${base} here. ${FETCH_ADVICE}`);
    return fork;
  }
  throw new Error(`This clone has no branch ${base} to compare with. Name another with --base. ${FETCH_ADVICE}`);
}

/** The branch that is being checked, and the files in which its commits differ from its base. */
export async function describeBranch({ worktree, target }: Checkout, given: { branch?: string; base?: string }) {
  const ci = readCi(process.env);
  const named = given.branch ?? ci.branch ?? target.branch ?? (await branchAtHead(worktree));
  if (!named) throw new Error("HEAD is detached, and nothing says which branch it is. Name it with --branch.");
  const baseNamed = given.base ?? ci.base ?? (await defaultBranchOf(worktree)).name;
  if (!baseNamed) throw new Error(`The default branch is not known here. Name it with --base. ${FETCH_ADVICE}`);
  const head = await gitOutputOrNull(worktree, "rev-parse", "--verify", "--quiet", "HEAD");
  if (!head) throw new Error("This branch has no commit to check.");
  const base = shortName(baseNamed);
  const files = await changedFiles(worktree, await forkPoint(worktree, base), head);
  return { branch: shortName(named), base, commit: ci.commit ?? head, files, accounts: ci.accounts };
}
