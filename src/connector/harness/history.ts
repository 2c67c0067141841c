import { readBlobs, readGitFields, readGitOrEmpty } from "@/connector/repositories/git-objects";
import type { GitFacts } from "@/lib/harness/harness";
import { MAX_CHANGED_FILES } from "@/lib/harness/labels";
import { HARNESS_FILES, HARNESS_FOLDERS, placeOf, SHARED_FILES } from "@/lib/harness/paths";
import { clip } from "@/lib/platform/text/clip";
import { contentOf, withheld } from "./read";

const HISTORY_LENGTH = 1000;
const COMMITS_SHOWN = 8;
const MAX_CHANGED_BYTES = 4 * 1024 * 1024;
const SCATTERED = [
  "**/CLAUDE.md",
  "**/AGENTS.md",
  "**/GEMINI.md",
  "**/ARCHITECTURE.md",
  "**/TESTING.md",
  "**/SKILL.md",
  "plugins/*/agents/**",
  "plugins/*/commands/**",
];
const PATHSPECS = [...HARNESS_FOLDERS, ...HARNESS_FILES, ...SCATTERED.map((glob) => `:(glob)${glob}`)];

export const timeOf = (seconds = "") => new Date(Math.min(Number(seconds) || 0, 2 ** 32) * 1000).toISOString();

/** The paths that recent commits changed, used to judge whether a document is stale. */
export async function readHistory(worktree: string, head: string): Promise<GitFacts["history"]> {
  const log = await readGitOrEmpty(worktree, [
    "log",
    "-z",
    `-${HISTORY_LENGTH}`,
    "--no-merges",
    "--no-renames",
    "--name-only",
    "--format=%x01%ct",
    head,
    "--",
  ]);
  return log
    .split("\x01")
    .slice(1)
    .map((entry) => {
      const [seconds, ...paths] = entry.split(/\0\n?/);
      return { at: timeOf(seconds), paths: paths.filter(Boolean) };
    });
}

/** The last commits that touched the harness, and both sides of the newest one, masked. */
export async function readCommits(worktree: string, head: string, maskKey: string) {
  const log = await readGitFields(worktree, [
    "log",
    "-z",
    `-${COMMITS_SHOWN}`,
    "--no-merges",
    "--format=%H%n%ct%n%an%n%s",
    head,
    "--",
    ...PATHSPECS,
  ]);
  const commits = log.map((entry) => {
    const [id = "", seconds, author = "", subject = ""] = entry.split("\n");
    const masked = contentOf("", Buffer.from(subject), maskKey).text ?? "";
    return { id, at: timeOf(seconds), author: clip(author, 120), subject: clip(masked, 200) };
  });
  const id = commits[0]?.id;
  const changed = id
    ? await readGitFields(worktree, ["diff-tree", "-z", "-r", "--root", "--no-commit-id", "--name-only", id])
    : [];
  const paths = changed.filter((path) => placeOf(path) && !SHARED_FILES.includes(path)).slice(0, MAX_CHANGED_FILES);
  const readable = paths.filter((path) => !withheld(path));
  const blobs = await readBlobs(
    worktree,
    readable.flatMap((path) => [`${id}^:${path}`, `${id}:${path}`]),
  );
  const texts = new Map<string, string>();
  let size = 0;
  const fitting = new Set(
    readable.filter((path) => {
      size += (blobs.get(`${id}^:${path}`)?.length ?? 0) + (blobs.get(`${id}:${path}`)?.length ?? 0);
      return size <= MAX_CHANGED_BYTES;
    }),
  );
  function side(commit: string, path: string) {
    const bytes = fitting.has(path) && blobs.get(`${commit}:${path}`);
    const { text = null, digest = null } = bytes ? contentOf(path, bytes, maskKey) : {};
    if (text !== null && digest) texts.set(digest, text);
    return digest;
  }
  return {
    commits,
    texts,
    lastChange: paths.map((path) => ({ path, before: side(`${id}^`, path), after: side(`${id}`, path) })),
  };
}
