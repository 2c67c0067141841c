import type { Rename } from "@/lib/repositories/renames";
import { git, gitSync, nullIfNone, outputLines, type Place, QUICK_MS } from "./git";
import { readGitOrEmpty } from "./git-objects";

const ASK_BRANCH = ["symbolic-ref", "--quiet", "HEAD"];
const branchIn = (ref: string) => /^refs\/heads\/([^\n]+)/.exec(ref)?.[1] ?? null;

/** The branch that a worktree is on now, even one with no commit. Null is a detached HEAD, and never a failure. */
export const branchOf = (worktree: string) =>
  git(worktree, ASK_BRANCH, { timeoutMs: QUICK_MS }).then(branchIn, nullIfNone);

export function branchOfSync(worktree: string): string | null {
  try {
    return branchIn(gitSync(worktree, ASK_BRANCH));
  } catch (error) {
    return nullIfNone(error);
  }
}

/** Every rename that the local branches' reflogs hold, the oldest first. */
export async function renamesIn(place: Place, since = new Date(0).toISOString()): Promise<Rename[]> {
  const format = ["--date=unix", "--format=%gd %gs", "--grep-reflog=^Branch: renamed "];
  const lines = outputLines(await readGitOrEmpty(place, ["log", "--walk-reflogs", ...format, "--branches", "--"]));
  const renames = lines.reverse().flatMap((line) => {
    const [, at, from, to] = /@\{(\d+)\} Branch: renamed refs\/heads\/(\S+) to refs\/heads\/(\S+)$/.exec(line) ?? [];
    return from && to ? { from, to, at: Number(at) } : [];
  });
  const earliest = Math.floor(Date.parse(since) / 1000);
  return renames.filter(({ at }) => at >= earliest).sort((a, b) => a.at - b.at);
}

/** With a detached HEAD, the branch that is being rebased or bisected. */
export async function interruptedBranchOf(worktree: string): Promise<string | null> {
  const listed = await git(worktree, ["branch", "--list", "--format=%(HEAD)%(refname)"], { env: { LC_ALL: "C" } });
  return /^\*\(no branch, (?:rebasing|bisect started on) (\S+)\)$/m.exec(listed)?.[1] ?? null;
}
