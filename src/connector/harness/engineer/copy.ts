import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { entryAt, readStored, writeStored } from "@/connector/platform/files";
import type { Checkout } from "@/connector/repositories/checkout";
import { isPersonal, placeOf } from "@/lib/harness/paths";
import { isPersonalFile } from "@/lib/harness/personal";
import { changesBetween, type Stamps } from "@/lib/harness/refresh/stamps";
import { isSafePath } from "@/lib/platform/paths/safe-path";
import { collect } from "../collect";
import { isIgnoredIn, listRepository } from "../listing";
import { resolveLinks } from "../locate";
import { maskKeyIn } from "../mask-key";
import { contentOf, holdsSecrets, Reader } from "../read";
import type { Progress } from "../thread";
import { engineerPaths, type Original } from "./folders";

const MAX_SOURCE_FILE_BYTES = 256 * 1024;
const MAX_SOURCE_FILES = 10_000;
const MAX_SOURCE_BYTES = 50 * 1024 * 1024;
const PROGRESS_EVERY = 100;

/** Shallow files come first, since they say most about a repository that is over the limit. */
function* sourceFiles(worktree: string, tracked: Set<string>, maskKey: string, report: Progress) {
  const depthOf = (path: string) => path.split("/").length;
  const paths = [...tracked]
    .filter((path) => isSafePath(path) && !placeOf(path) && !holdsSecrets(path) && !isPersonal(path))
    .sort((a, b) => depthOf(a) - depthOf(b))
    .slice(0, MAX_SOURCE_FILES);
  let bytes = 0;
  for (const [index, path] of paths.entries()) {
    if (index % PROGRESS_EVERY === 0) report(index, paths.length);
    const stats = entryAt(worktree, path);
    if (!stats?.isFile() || stats.size > MAX_SOURCE_FILE_BYTES || resolveLinks(worktree, path) !== path) continue;
    bytes += stats.size;
    if (bytes > MAX_SOURCE_BYTES) return;
    const { text } = contentOf(path, readFileSync(join(worktree, path)), maskKey);
    if (text !== null) yield { path, text };
  }
}

interface Order {
  stateFolder: string;
  checkout: Checkout;
  worktreeId: string;
  hasSource: boolean;
}

/**
 * Copies the worktree's harness into the Engineer's folder, masked and without links. Returns the harness paths that
 * changed since the last copy.
 */
export async function makeCopy({ stateFolder, checkout, worktreeId, hasSource }: Order, report: Progress) {
  const { worktree, root, target } = checkout;
  const { copy, original } = engineerPaths(stateFolder);
  const maskKey = maskKeyIn(stateFolder);
  const listing = await listRepository(worktree);
  // Leave out personal files, because the whole project reads the Engineer's replies.
  const shared = collect(worktree, listing, new Reader(worktree, maskKey)).files.filter(
    (file) =>
      !isPersonalFile({
        ...file,
        ignored: isIgnoredIn(listing, file),
        uncommitted: listing.uncommitted.get(file.path) ?? null,
      }),
  );
  const files = shared.flatMap(({ path: real, aliases, text, digest, executable }) =>
    text === null || digest === null
      ? []
      : [real, ...aliases].map((path) => ({ path, real, text, digest, executable })),
  );

  // The folder itself stays, since a running session has it open.
  mkdirSync(copy, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(copy)) rmSync(join(copy, name), { recursive: true });
  for (const group of [files, hasSource ? sourceFiles(worktree, listing.tracked, maskKey, report) : []]) {
    for (const { path, text } of group) {
      mkdirSync(dirname(join(copy, path)), { recursive: true });
      writeFileSync(join(copy, path), text);
    }
  }

  const marksOf = (each: Original["files"]): Stamps => each.map(({ path, digest }) => [path, digest]);
  const before = readStored<Original>(original)?.files ?? files;
  const copied = files.map(({ text: _, ...file }) => file);
  writeStored(original, { worktreeId, root, target, hasSource, files: copied } satisfies Original);
  return changesBetween(marksOf(before), marksOf(copied)).map(({ path }) => path);
}
