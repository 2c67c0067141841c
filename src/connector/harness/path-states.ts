import { statSync } from "node:fs";
import { join } from "node:path";
import { entryAt } from "@/connector/platform/files";
import { readGitFields } from "@/connector/repositories/git-objects";
import type { PathState } from "@/lib/harness/harness";
import { foldersAbove } from "@/lib/platform/paths/folders";
import { type FileModes, isExecutable } from "./file-modes";
import { resolveLinks } from "./locate";

export function stateOf(worktree: string, path: string, modes: FileModes): PathState {
  try {
    const stats = statSync(join(worktree, path), { throwIfNoEntry: false });
    if (!stats || stats.isDirectory()) return stats ? "folder" : "missing";
    const real = modes && resolveLinks(worktree, path);
    // If nothing says whether it is executable, there is nothing to warn of.
    return isExecutable(modes, typeof real === "string" ? real : path, stats) === false ? "file" : "executable";
  } catch {
    return "missing";
  }
}

/** Those of the paths that git would ignore, as a file or as a folder. */
export async function ignoredAmong(worktree: string, paths: string[]): Promise<Set<string>> {
  // Git refuses the whole list for one path that lies behind a link, or in a submodule.
  const folders = new Set(paths.flatMap(foldersAbove));
  const closed = new Set(
    [...folders].filter((folder) => entryAt(worktree, folder)?.isSymbolicLink() || entryAt(worktree, `${folder}/.git`)),
  );
  const asked = paths.filter((path) => !foldersAbove(path).some((folder) => closed.has(folder)));
  if (asked.length === 0) return new Set();
  const input = asked.map((path) => `./${path}\0./${path}/\0`).join("");
  const ignored = await readGitFields(worktree, ["check-ignore", "-z", "--stdin", "--no-index"], input);
  return new Set(ignored.map((path) => path.replace(/^\.\/|\/$/g, "")));
}
