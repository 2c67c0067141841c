import { readdirSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { entryAt } from "@/connector/platform/files";
import { isMarkdown } from "@/lib/harness/blocks";
import { fileNameOf, HARNESS_FILES, HARNESS_FOLDERS, placeOf, SHARED_FILES } from "@/lib/harness/paths";
import type { Obstacle } from "@/lib/harness/report";
import { isSafePath } from "@/lib/platform/paths/safe-path";

/** A file by its real path, with the paths of the links that lead to it. */
export interface Located {
  path: string;
  aliases: string[];
  obstacle?: Obstacle;
}

const MAX_FILES = 20_000;
/** Folders that link to each other could otherwise be walked without end. */
const MAX_VISITS = 4;

/** An agent would still load such a file, so it is listed under a printable name. */
export const BAD_NAME: Obstacle = {
  kind: "unreadable",
  message: "Its name contains an invisible character or a backslash, so it is not read.",
};

const badLink = (why: string): Obstacle => ({ kind: "link", message: `This link ${why}, so it is not followed.` });

/** The real path in the worktree, an obstacle if a link on the way is bad, or null if nothing is there. */
export function resolveLinks(worktree: string, path: string): string | Obstacle | null {
  try {
    const real = relative(worktree, realpathSync.native(join(worktree, path))).replaceAll(sep, "/");
    return isSafePath(real) ? real : badLink(real ? "points outside the repository" : "forms a loop");
  } catch (error) {
    if (!entryAt(worktree, path)?.isSymbolicLink()) return null;
    return badLink((error as NodeJS.ErrnoException).code === "ELOOP" ? "forms a loop" : "points to nothing");
  }
}

/** A link must not bring the project's source or its private files into the harness. */
function mayFollowLink(path: string, real: string): boolean {
  const kind = placeOf(path)?.kind;
  if (path === real || placeOf(real) || isMarkdown(real)) return true;
  if (kind === "settings" || kind === "mcp") return /\.(?:jsonc?|toml)$/.test(real);
  return (kind === "hook" || kind === "tool") && fileNameOf(path) === fileNameOf(real);
}

/** Finds the harness's files. `listed` are harness paths that lie outside the folders that it walks. */
export function locate(worktree: string, listed: string[]) {
  const found = new Map<string, Located>();
  const visits = new Map<string, number>();

  function add(path: string, real: string, obstacle?: Obstacle) {
    const file = found.get(real) ?? { path: real, aliases: [], obstacle };
    if (path !== real && !file.aliases.includes(path)) file.aliases.push(path);
    if (found.set(real, file).size > MAX_FILES) throw new Error("This harness is over the limit of 20,000 files.");
  }

  function walk(path: string, real: string) {
    visits.set(real, (visits.get(real) ?? 0) + 1);
    for (const entry of entriesOf(path, real)) {
      const [child, realChild] = [`${path}/${entry.name}`, `${real}/${entry.name}`];
      const shown = child.replace(/[\p{Cc}\p{Cf}\\]/gu, "\uFFFD");
      if (shown !== child && placeOf(entry.isDirectory() ? `${shown}/_` : shown)) add(shown, shown, BAD_NAME);
      else if (entry.isDirectory() && placeOf(`${child}/_`)) walk(child, realChild);
      else if (entry.isDirectory() || !placeOf(child)) continue;
      else if (entry.isSymbolicLink()) followLink(child, realChild);
      else if (mayFollowLink(child, realChild)) add(child, realChild);
    }
  }

  function entriesOf(path: string, real: string) {
    try {
      return readdirSync(join(worktree, real), { withFileTypes: true });
    } catch (error) {
      add(path, real, {
        kind: "unreadable",
        message: `This folder cannot be read (${(error as NodeJS.ErrnoException).code}).`,
      });
      return [];
    }
  }

  function followLink(path: string, from = path) {
    const real = resolveLinks(worktree, from);
    if (real === null) return;
    if (typeof real !== "string") return add(path, from, real);
    const isFolder = entryAt(worktree, real)?.isDirectory();
    if (isFolder && placeOf(`${path}/_`)) {
      const isLoop = from.startsWith(`${real}/`) || (visits.get(real) ?? 0) >= MAX_VISITS;
      return isLoop ? add(path, from, badLink("forms a loop")) : walk(path, real);
    }
    if (!placeOf(path)) return;
    if (mayFollowLink(path, real)) add(path, real);
    else add(path, from, badLink("points to a file outside the harness"));
  }

  const tops = new Set(HARNESS_FOLDERS.map((folder) => folder.replace(/\/.*/, "")));
  for (const top of tops) followLink(top);
  const isReachable = (path: string) => !found.get(path.replace(/\/.*/, ""))?.obstacle;
  for (const path of new Set([...HARNESS_FOLDERS, ...HARNESS_FILES, ...SHARED_FILES, ...listed].filter(isReachable)))
    followLink(path);
  return { files: [...found.values()], folders: [...visits.keys()] };
}
