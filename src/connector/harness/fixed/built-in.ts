import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { BuiltIn, BuiltInFile } from "@/lib/harness/fixed/install";
import type { Installation } from "@/lib/harness/managed";
import manifest from "../../../../harness/manifest.json";

/** The harness folder is next to dist/, where this code is bundled. */
const FOLDER = join(import.meta.dirname, "../harness");

export const readBuiltIn = (folder = FOLDER): BuiltIn => ({
  version: manifest.harnessVersion,
  files: manifest.entries.map(
    ({ source, ...entry }) => ({ ...entry, text: readFileSync(join(folder, source), "utf8") }) as BuiltInFile,
  ),
});

export function builtInReference(): Installation {
  const { version, files } = readBuiltIn();
  return { version, texts: new Map(files.map(({ path, text }) => [path, text])) };
}

/** The text of the built-in file that is installed at `path`. */
export const builtInText = (path: string) => builtInReference().texts.get(path) ?? "";
