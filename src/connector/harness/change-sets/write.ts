import { chmod, mkdir, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { foldersAbove } from "@/lib/platform/paths/folders";
import type { Bytes } from "./steps";

/** A fixed name, so that a file left by a killed connector can be found. Scans ignore it. */
export const draftOf = (file: string) => `${file}.countersign.tmp`;

/** Writes or deletes a file atomically. */
export async function put(worktree: string, path: string, bytes: Bytes | null) {
  const file = join(worktree, path);
  await rm(draftOf(file), { force: true });
  if (!bytes) return rm(file, { force: true });
  await mkdir(dirname(file), { recursive: true });
  await writeFile(draftOf(file), bytes.text, { flag: "wx", mode: bytes.mode ?? (bytes.executable ? 0o777 : 0o666) });
  if (bytes.mode !== undefined) await chmod(draftOf(file), bytes.mode);
  await rename(draftOf(file), file);
}

/** The ancestor folders of these paths, children before parents. */
export const foldersOf = (paths: string[]) => [...new Set(paths.flatMap(foldersAbove))].sort().reverse();

export async function removeIfEmpty(worktree: string, folders: string[]) {
  for (const folder of folders) await rmdir(join(worktree, folder)).catch(() => {});
}
