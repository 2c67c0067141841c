import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";

/** A file's text, or null if there is no such file. */
export const readIfPresent = (path: string) => ignoreErrors(["ENOENT", "ENOTDIR"], () => readFileSync(path, "utf8"));

/** Atomically writes a JSON file that only this user can read. */
export function writeStored(path: string, value: unknown) {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(path, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600 });
}

/** For data that can be recomputed. In CI or a sandbox the home folder may be read-only. */
export const storeIfWritable = (path: string, value: unknown) =>
  ignoreErrors(["EACCES", "EPERM", "EROFS", "ENOENT", "ENOTDIR"], () => writeStored(path, value));

/** Reads back what `writeStored` wrote. */
export function readStored<Value>(path: string): Value | null {
  const text = readIfPresent(path);
  try {
    return text === null ? null : JSON.parse(text);
  } catch {
    // The parser's own message would quote the file, which may hold a token.
    throw new Error(`${path} is damaged. Delete it, then run \`countersign connect\` again.`);
  }
}

/** Every stored file of a folder, in order of name. */
export function storedIn<Value>(folder: string): { file: string; value: Value }[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".json")) : [];
  return names.sort().flatMap((name) => {
    const file = join(folder, name);
    const value = readStored<Value>(file);
    return value === null ? [] : [{ file, value }];
  });
}

/** Returns null if `act` throws an error with one of these codes. */
export function ignoreErrors<Result>(codes: string[], act: () => Result): Result | null {
  try {
    return act();
  } catch (error) {
    if (codes.includes((error as NodeJS.ErrnoException).code ?? "")) return null;
    throw error;
  }
}

/** What is at a path, without following a link. Undefined if nothing is, or if it cannot be read. */
export function entryAt(worktree: string, path: string) {
  try {
    return lstatSync(join(worktree, path), { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Removes the folder's files that have not changed for so long. */
export function removeOlderThan(folder: string, ageMs: number) {
  for (const name of ignoreErrors(["ENOENT"], () => readdirSync(folder)) ?? []) {
    const changedAt = entryAt(folder, name)?.mtimeMs ?? Date.now();
    if (changedAt < Date.now() - ageMs) rmSync(join(folder, name), { force: true });
  }
}

/** The path itself if it exists, or else its nearest folder that does. */
export const nearestPresent = (path: string): string =>
  existsSync(path) || dirname(path) === path ? path : nearestPresent(dirname(path));

/** Where a write to `path` would land, whether or not the file exists. Throws for a loop of links. */
export function realPathOf(path: string): string {
  const real = ignoreErrors(["ENOENT", "ENOTDIR"], () => realpathSync.native(path));
  if (real !== null || dirname(path) === path) return real ?? path;
  const folder = realPathOf(dirname(path));
  const target = ignoreErrors(["ENOENT", "ENOTDIR", "EINVAL"], () => readlinkSync(path));
  return target === null ? join(folder, basename(path)) : realPathOf(resolve(folder, target));
}

/** For a name that comes from outside, such as a session's id. */
export const safeFileName = (name: string) => name.replace(/[^\w-]/g, "_");
