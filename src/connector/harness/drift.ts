import { USUAL_DEFAULT_BRANCHES } from "@/connector/repositories/git";
import { readGitFields, readGitOrEmpty } from "@/connector/repositories/git-objects";
import { steersAgents } from "@/lib/harness/paths";
import type { Drift } from "@/lib/harness/report";
import { digestOfText } from "@/lib/platform/digest";
import { timeOf } from "./history";

const MAX_FILES = 500;
/** The first that exists is the default branch. */
const CANDIDATES = [
  ...["HEAD", ...USUAL_DEFAULT_BRANCHES].map((name) => `refs/remotes/origin/${name}`),
  ...USUAL_DEFAULT_BRANCHES.map((name) => `refs/heads/${name}`),
];

interface DefaultBranch {
  branch: string;
  commit: string;
  at: string;
}

export async function findDefaultBranch(worktree: string): Promise<DefaultBranch | null> {
  const format = "--format=%(refname) %(objectname) %(committerdate:unix) %(symref)";
  const refs = (await readGitOrEmpty(worktree, ["for-each-ref", format, ...CANDIDATES]))
    .split("\n")
    .map((line) => line.split(" "));
  const [name, commit, seconds, target] =
    CANDIDATES.flatMap((wanted) => refs.filter(([ref]) => ref === wanted))[0] ?? [];
  return name && commit ? { branch: (target || name).replace(/^refs\/\w+\//, ""), commit, at: timeOf(seconds) } : null;
}

/** The mode and id of each file that steers agents, by path. */
async function harnessAt(worktree: string, commit: string) {
  const entries = await readGitFields(worktree, ["ls-tree", "-rz", commit]);
  const pairs = entries.map((entry) => [entry.slice(entry.indexOf("\t") + 1), entry] as const);
  return new Map(pairs.filter(([path]) => steersAgents(path)));
}

/** How the committed harness differs from the default branch's, and which side changed each file. */
export async function committedDrift(
  worktree: string,
  head: string,
  { branch, commit, at }: DefaultBranch,
): Promise<Drift> {
  const theirs = await harnessAt(worktree, commit);
  const fingerprint = digestOfText([...theirs.values()].join("\0"));
  if (head === commit) return { branch, at, fingerprint, files: [] };
  const fork = (await readGitOrEmpty(worktree, ["merge-base", head, commit])).trim();
  const [ours, base] = await Promise.all([harnessAt(worktree, head), harnessAt(worktree, fork || commit)]);
  const files = [...new Set([...ours.keys(), ...theirs.keys()])]
    .filter((path) => ours.get(path) !== theirs.get(path))
    .map((path) => ({ path, cause: theirs.get(path) === base.get(path) ? ("own" as const) : ("behind" as const) }));
  return { branch, at, fingerprint, files };
}

export function withUncommitted(drift: Drift, uncommitted: Iterable<string>): Drift {
  const known = new Set(drift.files.map(({ path }) => path));
  const own = [...uncommitted].filter((path) => steersAgents(path) && !known.has(path));
  return {
    ...drift,
    files: [...drift.files, ...own.map((path) => ({ path, cause: "own" as const }))].slice(0, MAX_FILES),
  };
}
