import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { BuiltIn, BuiltInFile } from "@/lib/harness/fixed/install";
import type { Installation } from "@/lib/harness/managed";
import manifest from "../../../../harness/manifest.json";

/** The bundle lies in dist/, beside it. */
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

/** By the path that it is installed at. */
export const builtInText = (path: string) => builtInReference().texts.get(path) ?? "";
