import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";

/** A file's text, or null if there is no such file. */
export function readIfPresent(path: string): string | null {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return null;
    throw error;
  }
}

/** Writes a JSON file that only this user can read. It appears whole or not at all. */
export function writeStored(path: string, value: unknown) {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(path, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600 });
}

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
