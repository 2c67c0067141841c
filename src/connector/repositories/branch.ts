import type { Rename } from "@/lib/repositories/renames";
import { git, outputLines } from "./git";
import { readGitOrEmpty } from "./git-objects";

/** Every rename that the local branches' reflogs hold, the oldest first. */
export async function renamesIn(folder: string, since = new Date(0).toISOString()): Promise<Rename[]> {
  const format = ["--date=unix", "--format=%gd %gs", "--grep-reflog=^Branch: renamed "];
  const lines = outputLines(await readGitOrEmpty(folder, ["log", "--walk-reflogs", ...format, "--branches", "--"]));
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
