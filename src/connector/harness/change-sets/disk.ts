import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { basename, dirname } from "pathe";
import { entryAt } from "@/connector/platform/files";
import { folded, refusePath, requireHarnessPath, requireWritable } from "@/lib/harness/change-sets/paths";
import type { Found } from "@/lib/harness/change-sets/proposal";
import { foldersAbove } from "@/lib/platform/paths/folders";
import { type FileModes, readFileModes } from "../file-modes";
import { resolveLinks } from "../locate";
import { Reader } from "../read";

/** A cache of each folder's file names, keyed by their case-folded form. */
type Listings = Map<string, Map<string, string>>;

function namesIn(folder: string, listings: Listings) {
  const names = listings.get(folder) ?? new Map(readdirSync(folder).map((name) => [folded(name), name]));
  listings.set(folder, names);
  return names;
}

/** Resolves a path's links, even if the file or its folders do not exist yet. */
function realPathOf(worktree: string, listings: Listings, wanted: string, path = wanted): string {
  if (path === ".") return "";
  const real = resolveLinks(worktree, path);
  if (typeof real === "string") return real;
  if (real) throw refusePath(wanted, `cannot be changed. ${real.message}`);
  const folder = realPathOf(worktree, listings, wanted, dirname(path));
  if (!entryAt(worktree, folder)) return `${folder}/${basename(path)}`;
  if (!entryAt(worktree, folder)?.isDirectory()) throw refusePath(wanted, `cannot be created: ${folder} is a file.`);
  const twin = namesIn(join(worktree, folder), listings).get(folded(basename(path)));
  if (twin) throw refusePath(wanted, `differs only in letter case from ${twin}.`);
  return folder ? `${folder}/${basename(path)}` : path;
}

/** What is at a harness path now. `raw` holds its secrets, and must not leave the machine. */
export interface OnDisk extends Found {
  raw: string | null;
}

function readAt(worktree: string, path: string, maskKey: string, listings: Listings, modes: FileModes): OnDisk {
  requireHarnessPath(path);
  const real = realPathOf(worktree, listings, path);
  if (real !== path && folded(real) === folded(path))
    throw refusePath(path, `differs only in letter case from ${real}.`);
  requireWritable(path, real);
  if (foldersAbove(real).some((folder) => entryAt(worktree, `${folder}/.git`)))
    throw refusePath(path, "is inside another repository.");
  const file = new Reader(worktree, maskKey).read({ path: real, aliases: real === path ? [] : [path] }, modes);
  if (!file) return { path, real, file: null, raw: null };
  if (file.obstacle || file.text === null) throw refusePath(path, `cannot be changed. ${file.obstacle?.message}`);
  const { text, executable } = file;
  return { path, real, file: { text, executable }, raw: readFileSync(join(worktree, real), "utf8") };
}

/** Gives the function that reads the paths of one change set. */
export async function openDisk(worktree: string, maskKey: string) {
  const listings: Listings = new Map();
  const modes = await readFileModes(worktree);
  return (path: string) => readAt(worktree, path, maskKey, listings, modes);
}
