import { chmod, mkdir, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { foldersAbove } from "@/lib/platform/paths/folders";
import type { Bytes } from "./steps";

/** Its name is fixed, so that one left by a killed connector is found. Scans pass over it. */
export const draftOf = (file: string) => `${file}.countersign.tmp`;

/** The file appears whole or not at all. */
export async function put(worktree: string, path: string, bytes: Bytes | null) {
  const file = join(worktree, path);
  await rm(draftOf(file), { force: true });
  if (!bytes) return rm(file, { force: true });
  await mkdir(dirname(file), { recursive: true });
  await writeFile(draftOf(file), bytes.text, { flag: "wx", mode: bytes.mode ?? (bytes.executable ? 0o777 : 0o666) });
  if (bytes.mode !== undefined) await chmod(draftOf(file), bytes.mode);
  await rename(draftOf(file), file);
}

/** The folders above these paths, each before the one that holds it. */
export const foldersOf = (paths: string[]) => [...new Set(paths.flatMap(foldersAbove))].sort().reverse();

export async function removeIfEmpty(worktree: string, folders: string[]) {
  for (const folder of folders) await rmdir(join(worktree, folder)).catch(() => {});
}
