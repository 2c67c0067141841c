import { entryAt } from "@/connector/platform/files";
import { parseFile, type SourceFile } from "@/lib/harness/file";
import { placeOf } from "@/lib/harness/paths";
import { MAX_IMPORT_DEPTH, referencesOf } from "@/lib/harness/references";
import type { Listing } from "./listing";
import { type Located, locate, resolveLinks } from "./locate";
import type { Reader } from "./read";

/** Skips git-ignored caches, logs and local data that sit beside skills and hooks. */
function isStray({ path, aliases, obstacle }: Located, { paths }: Listing) {
  const kind = placeOf(aliases[0] ?? path)?.kind;
  return !obstacle && !paths.has(path) && (kind === "support" || kind === "other");
}

/** Reads the harness's files, and then what they import. */
export function collect(worktree: string, listing: Listing, reader: Reader) {
  const { files: located, folders } = locate(worktree, listing.scattered);
  const files = located
    .filter((file) => !isStray(file, listing))
    .flatMap((file) => reader.read(file, listing.modes) ?? []);
  const seen = new Set(files.flatMap(({ path, aliases }) => [path, ...aliases]));

  function imported(targets: string[]): SourceFile[] {
    if (targets.some((path) => seen.has(path))) return [];
    for (const path of targets) {
      const real = resolveLinks(worktree, path);
      if (typeof real !== "string" || seen.has(real) || !entryAt(worktree, real)?.isFile()) continue;
      seen.add(real).add(path);
      return [reader.read({ path: real, aliases: real === path ? [] : [path] }, listing.modes) ?? []].flat();
    }
    return [];
  }
  let importers = files;
  for (let hop = 0; hop < MAX_IMPORT_DEPTH; hop++) {
    importers = importers.flatMap((file) =>
      referencesOf(parseFile(file)).imports.flatMap(({ targets }) => imported(targets)),
    );
    files.push(...importers);
  }
  reader.keepOnly(files);
  return { files, folders };
}
