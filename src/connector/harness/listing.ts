import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readGit, readGitFields } from "@/connector/repositories/git-objects";
import type { SourceFile } from "@/lib/harness/file";
import type { GitFacts } from "@/lib/harness/harness";
import { HARNESS_FOLDERS, placeOf } from "@/lib/harness/paths";
import { foldersAbove } from "@/lib/platform/paths/folders";
import { type FileModes, modesOutsideGit, readFileModes } from "./file-modes";
import { BAD_NAME } from "./locate";

export interface Listing extends Pick<GitFacts, "tracked" | "uncommitted"> {
  /** Every file that git does not ignore. */
  paths: Set<string>;
  /** The harness paths among them that lie outside the harness's own folders. */
  scattered: string[];
  nestedHarnesses: string[];
  folders: Set<string>;
  modes: FileModes;
}

const CHANGES: Record<string, "added" | "deleted"> = { A: "added", D: "deleted" };

function listingOf(paths: string[], known: Pick<Listing, "tracked" | "uncommitted" | "modes">): Listing {
  const nested = paths.flatMap((path) => /^(?!\.claude\/)(.+?)\/\.claude\//.exec(path)?.[1] ?? []);
  const parents = new Set(paths.map((path) => path.slice(0, path.lastIndexOf("/") + 1)));
  return {
    ...known,
    paths: new Set(paths),
    scattered: paths.filter(
      (path) => !HARNESS_FOLDERS.some((folder) => path.startsWith(`${folder}/`)) && placeOf(path),
    ),
    nestedHarnesses: [...new Set(nested)].slice(0, 100),
    folders: new Set([...parents].flatMap(foldersAbove)),
  };
}

export async function listRepository(worktree: string): Promise<Listing> {
  const [listed, status, modes] = await Promise.all([
    // Unlike the other git calls, this one must not fail silently, or every file would look deleted.
    readGit(worktree, ["ls-files", "-zt", "--cached", "--others", "--exclude-standard"]),
    readGitFields(worktree, [
      "status",
      "-z",
      "--porcelain",
      "--no-renames",
      "--untracked-files=no",
      "--ignore-submodules",
    ]),
    readFileModes(worktree),
  ]);
  const tracked = new Set<string>();
  const uncommitted: Listing["uncommitted"] = new Map();
  // A name that ends in a slash is another repository, or a worktree.
  const entries = listed.split("\0").filter((entry) => entry && !entry.endsWith("/"));
  for (const entry of entries) {
    if (entry.startsWith("?")) uncommitted.set(entry.slice(2), "added");
    else tracked.add(entry.slice(2));
  }
  for (const entry of status)
    uncommitted.set(entry.slice(3), CHANGES[entry.slice(0, 2).trim().at(-1) ?? ""] ?? "changed");
  return listingOf(
    entries.map((entry) => entry.slice(2)),
    { tracked, uncommitted, modes },
  );
}

/** Files in a submodule, and files with a replaced name, are absent from git's listing without being ignored. */
export const isIgnoredIn = ({ paths, tracked }: Listing, { path, obstacle }: Pick<SourceFile, "path" | "obstacle">) =>
  !paths.has(path) && obstacle?.message !== BAD_NAME.message && !foldersAbove(path).some((above) => tracked.has(above));

function* filesBelow(root: string, folder: string): Iterable<string> {
  try {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (!entry.isDirectory()) yield folder + entry.name;
      else if (!/^(?:\.git|node_modules|\.venv)$/.test(entry.name)) yield* filesBelow(root, `${folder}${entry.name}/`);
    }
  } catch {
    // A harness folder that cannot be read is reported when it is walked.
  }
}

/** For a folder that is no git repository, such as an unpacked archive. */
export const listFolder = (root: string) =>
  listingOf([...filesBelow(root, "")], { tracked: new Set(), uncommitted: new Map(), modes: modesOutsideGit() });
