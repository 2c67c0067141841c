// Reads a worktree's git state before a commit, and updates its index.
import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import pRetry, { type Options } from "p-retry";
import { git, gitPath, nullIfNone, outputFields } from "@/connector/repositories/git";
import { headOf, readGit, readGitFields, readGitOrEmpty } from "@/connector/repositories/git-objects";
import { Refusal } from "@/lib/platform/refusal";
import { readGitHooks } from "./git-hooks";
import { flagsIn, type IndexFlags, LIST_FLAGS } from "./index-flags";

/** By path: its mode and its blob's id. Absent paths are not in git. */
export type Entries = Record<string, string | undefined>;

/** These are refs, which need not be files. */
const UNFINISHED = { MERGE_HEAD: "A merge", CHERRY_PICK_HEAD: "A cherry-pick", REVERT_HEAD: "A revert" };
/** Git has no command that tells of a rebase, but it says where these folders would be. */
const REBASE_FOLDERS = ["rebase-merge", "rebase-apply"];
const RETRY_WHILE_LOCKED: Options = {
  retries: 19,
  minTimeout: 100,
  factor: 1,
  shouldRetry: ({ error }) => error.message.includes(".lock"),
};

/** Reads the output of `ls-tree` and of `ls-files --stage` alike. */
async function entriesOf(worktree: string, command: string[], paths: string[]): Promise<Entries> {
  const listed = await readGit(worktree, ["--literal-pathspecs", ...command, "--", ...paths]);
  const found = [...listed.matchAll(/(\d{6}) (?:\w+ )??([\da-f]{40,64})(?: (\d))?\t([^\0]*)\0/g)];
  const unmerged = found.find(([, , , stage = "0"]) => stage !== "0");
  if (unmerged) throw new Refusal("conflict", `${unmerged[4]} has an unresolved merge conflict. Resolve it first.`);
  return Object.fromEntries(found.map(([, mode, id, , path]) => [path, `${mode} ${id}`]));
}

async function requireNothingUnfinished(worktree: string) {
  const found = await Promise.all([
    ...Object.entries(UNFINISHED).map(
      async ([ref, name]) =>
        (await readGit(worktree, ["rev-parse", "--quiet", "--verify", ref]).catch(nullIfNone)) && name,
    ),
    ...REBASE_FOLDERS.map(async (folder) => existsSync(await gitPath(worktree, folder)) && "A rebase"),
  ]);
  const unfinished = found.find(Boolean);
  if (unfinished)
    throw new Refusal("conflict", `${unfinished} is in progress in the worktree. Finish it, then apply again.`);
}

export async function readGitState(worktree: string, paths: string[]) {
  await requireNothingUnfinished(worktree);
  const reading = headOf(worktree);
  const [head, committed, staged, flagged, ignored, hooks, signsCommits, identity] = await Promise.all([
    reading,
    reading.then((id): Promise<Entries> | Entries => (id ? entriesOf(worktree, ["ls-tree", "-z", id], paths) : {})),
    entriesOf(worktree, ["ls-files", "-z", "--stage"], paths),
    readGit(worktree, ["--literal-pathspecs", ...LIST_FLAGS, "--", ...paths]),
    readGitFields(worktree, ["check-ignore", "-z", "--stdin"], paths.join("\0")),
    readGitHooks(worktree),
    readGitOrEmpty(worktree, ["config", "--bool", "commit.gpgSign"]),
    readGitOrEmpty(worktree, ["var", "GIT_COMMITTER_IDENT"]),
  ]);
  return {
    head,
    committed,
    staged,
    ignored: ignored.filter((path) => !committed[path]),
    flags: flagsIn(outputFields(flagged)),
    hooks,
    signsCommits: signsCommits.trim() === "true",
    hasIdentity: identity !== "",
  };
}

export type GitState = Awaited<ReturnType<typeof readGitState>>;

/** The ids of these files' blobs, as `git add` would make them. */
export async function hashFiles(worktree: string, paths: string[], options: string[] = []): Promise<Entries> {
  if (paths.length === 0) return {};
  const input = paths.map((path) => `${isAbsolute(path) ? "" : "./"}${path}\n`).join("");
  const ids = (await git(worktree, ["hash-object", ...options, "--stdin-paths"], { input })).split("\n");
  return Object.fromEntries(paths.map((path, index) => [path, ids[index]]));
}

/** Sets only these paths in an index. Retries briefly while another git process, such as an editor's, has it locked. */
export async function stage(
  worktree: string,
  paths: string[],
  entries: Entries,
  { env, flags }: { env?: Record<string, string>; flags?: IndexFlags },
) {
  const present = paths.filter((path) => entries[path]);
  const absent = paths.filter((path) => !entries[path]);
  async function run(args: string[], lines: string[]) {
    if (lines.length === 0) return;
    const input = lines.map((line) => `${line}\0`).join("");
    await pRetry(() => git(worktree, ["update-index", "-z", ...args], { env, input }), RETRY_WHILE_LOCKED);
  }
  await run(["--force-remove", "--stdin"], absent);
  await run(
    ["--index-info"],
    present.map((path) => `${entries[path]}\t${path}`),
  );
  // Setting an entry clears its flags.
  for (const [option, flagged] of Object.entries(flags ?? {}))
    await run(
      [option, "--stdin"],
      flagged.filter((path) => entries[path]),
    );
}
