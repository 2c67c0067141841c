import { foldersAbove } from "@/lib/platform/paths/folders";
import { isSafePath } from "@/lib/platform/paths/safe-path";
import { Refusal } from "@/lib/platform/refusal";
import { clip } from "@/lib/platform/text/clip";
import { isMarkdown } from "../blocks";
import { fileNameOf, HARNESS_FOLDERS, isPersonal, placeOf } from "../paths";
import { actionOf, sidesOf } from "./actions";
import type { FileChange } from "./change-set";

export const refusePath = (path: string, why: string) =>
  new Refusal("invalid", `${JSON.stringify(clip(path, 200))} ${why}`);

/** Equal for two names that a case-insensitive or normalizing file system treats as one. */
export const folded = (path: string) => path.normalize("NFKC").toUpperCase().toLowerCase();

const RESERVED = new Set(
  [...HARNESS_FOLDERS, ".claude/worktrees", ".ai/vcm"].flatMap((path) => foldersAbove(`${path}/`)),
);
/** Windows drops a name's trailing dots and spaces, reads `:` as a stream, and knows a folder by a short name too. */
const ALIAS_ON_WINDOWS = /[. ](?:\/|$)|:|~\d/;

const isDisguised = (path: string) =>
  ALIAS_ON_WINDOWS.test(path) ||
  foldersAbove(path).some((folder) => RESERVED.has(folded(folder)) && !RESERVED.has(folder));

/** Why no change set can hold this path, or null. */
export function refusalAt(path: string): Refusal | null {
  if (!isSafePath(path))
    return refusePath(path, "is not a plain path inside the repository. Write it from the top, with forward slashes.");
  if (!placeOf(path) || isDisguised(path))
    return refusePath(path, "is outside the harness. A change set holds only harness files and harness docs.");
  return isPersonal(path)
    ? refusePath(path, "is one person's own file, which is neither reviewed nor committed.")
    : null;
}

export function requireHarnessPath(path: string) {
  const refusal = refusalAt(path);
  if (refusal) throw refusal;
}

/** A link may lead to another harness file, or from one Markdown file to another. */
export function requireWritable(path: string, real: string) {
  requireHarnessPath(path);
  if (placeOf(real)) return requireHarnessPath(real);
  if (!isSafePath(real) || !isMarkdown(path) || !isMarkdown(real))
    throw refusePath(path, "leads through a link to a file outside the harness.");
}

/** `taken` are the paths that exist already. */
export function requirePaths(changes: FileChange[], taken: Iterable<string> = []) {
  const existing = new Map(
    [...taken].flatMap((path) => [path, ...foldersAbove(path)]).map((path) => [folded(path), path]),
  );
  const written = new Set<string>();
  for (const change of changes) {
    const { before, after } = change;
    for (const { path, real } of sidesOf(change)) requireWritable(path, real);
    if (before && after?.real !== before.real && fileNameOf(before.path) !== fileNameOf(before.real))
      throw refusePath(before.path, "is a link, so it can be edited, but not deleted or renamed.");
    for (const real of new Set(sidesOf(change).map((side) => side.real))) {
      if (written.has(folded(real))) throw refusePath(real, "is changed twice, perhaps under two names.");
      written.add(folded(real));
    }
    if (!after || !["create", "rename"].includes(actionOf(change))) continue;
    for (const path of [...foldersAbove(after.real), after.real]) {
      const twin = existing.get(folded(path)) ?? path;
      if (twin !== path) throw refusePath(path, `differs only in letter case from ${twin}.`);
      existing.set(folded(path), path);
    }
  }
  const folder = [...written].flatMap(foldersAbove).find((path) => written.has(path));
  if (folder) throw refusePath(folder, "cannot be both a file and a folder.");
}
