// Asks git where a worktree and its repository are. The write gate needs this for each call, so answers are kept.
import { accessSync, constants, existsSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ignoreErrors } from "@/connector/platform/files";
import { GitError, git, gitSync, QUICK_MS } from "./git";

export interface Layout {
  /** The top folder of the worktree that was asked about. */
  worktree: string;
  /** The top folder of the main worktree, or the repository itself if it is bare. All worktrees share it. */
  root: string;
  /** This worktree's own git folder. */
  gitDir: string;
  /** The git folder that all worktrees share. */
  commonDir: string;
}

/** A path may hold a line break, so a line of "true" or "false" follows each. */
const QUESTION = "rev-parse --git-dir --is-bare-repository --git-common-dir --is-inside-work-tree --show-cdup".split(
  " ",
);
const ANSWER = /^(.+?)\n(?:true|false)\n(.+?)\n(?:true|false)\n(.*?)\n?$/s;
const IN_ENGLISH = { env: { LC_ALL: "C" }, timeoutMs: QUICK_MS };
const NO_REPOSITORY =
  /fatal: (?:not a git repository|gitfile does not point to a valid|invalid gitfile format|no path in gitfile)/i;
const MAX_KEPT = 5_000;

const kept = new Map<string, { stamp: string; layout: Layout }>();

/** A `.git` folder's times change with every commit. A `.git` file changes only when it names another folder. */
const stampOf = (entry: Stats) =>
  [entry.dev, entry.ino, entry.uid, entry.birthtimeMs, entry.isFile() && [entry.size, entry.ctimeMs]].join();

function layoutIn(folder: string, answer: string): Layout | null {
  const [, own, shared, top = ""] = ANSWER.exec(answer) ?? [];
  if (!own || !shared) throw new GitError(`git rev-parse did not say where the repository of ${folder} is.`, null);
  // Git passed over this `.git`, and found a repository further up.
  if (top.startsWith("../")) return null;
  const real = (path: string) => realpathSync.native(resolve(folder, path));
  const [gitDir, commonDir, worktree] = [real(own), real(shared), resolve(folder, top)];
  const root = gitDir === commonDir ? worktree : basename(commonDir) === ".git" ? dirname(commonDir) : commonDir;
  return { worktree, root, gitDir, commonDir };
}

/** Null if there is no `.git` here for git to find. Otherwise what is known of it, and how to read git's answer. */
function lookUp(path: string) {
  const dotGit = join(path, ".git");
  const entry = ignoreErrors(["ENOTDIR", "ELOOP", "ENAMETOOLONG"], () => statSync(dotGit, { throwIfNoEntry: false }));
  if (!entry) return null;
  const [folder, stamp] = [realpathSync.native(path), stampOf(entry)];
  const earlier = kept.get(folder);
  return {
    folder,
    known: earlier?.stamp === stamp && existsSync(earlier.layout.gitDir) ? earlier.layout : null,
    answered(answer: string) {
      const layout = layoutIn(folder, answer);
      if (kept.size >= MAX_KEPT) kept.clear();
      if (layout) kept.set(folder, { stamp, layout });
      return layout;
    },
    failed(error: unknown) {
      if (!(error instanceof GitError && NO_REPOSITORY.test(error.message))) throw error;
      // Git says the same of a repository that it may not read.
      accessSync(dotGit, constants.R_OK);
      return null;
    },
  };
}

/**
 * The layout of the repository whose `.git` is directly in this folder. It throws if git cannot say, since to the
 * write gate null means that there is nothing to guard.
 */
export function layoutAtSync(path: string): Layout | null {
  const found = lookUp(path);
  if (!found) return null;
  try {
    return found.known ?? found.answered(gitSync(found.folder, QUESTION, IN_ENGLISH));
  } catch (error) {
    return found.failed(error);
  }
}

export async function layoutAt(path: string): Promise<Layout | null> {
  const found = lookUp(path);
  return found && (found.known ?? git(found.folder, QUESTION, IN_ENGLISH).then(found.answered, found.failed));
}
