import { changesNothing } from "./actions";
import { changeOf, type FileChange, type Side } from "./change-set";
import { type Lookup, sideOf } from "./edits";
import { type MergeConflict, mergeText } from "./merge";

export interface Conflict {
  path: string;
  reason: string;
  clashes: MergeConflict[];
}

const MAX_MERGE_CONFLICTS = 20;

const conflictAt = ({ real }: Side, reason: string, clashes: MergeConflict[] = []): Conflict => ({
  path: real,
  reason,
  clashes: clashes.slice(0, MAX_MERGE_CONFLICTS),
});

function rebased({ before, after }: FileChange, lookup: Lookup): FileChange | Conflict {
  const now = before && sideOf(lookup(before.path));
  const destination = after && lookup(after.path);
  const isNewPlace = after && after.path !== before?.path;
  if (isNewPlace && destination?.file) {
    if (!now && destination.file.text === after.text) return changeOf(null, null);
    return conflictAt(after, "Another file has been made at this path since.");
  }
  if (before && !now)
    return after ? conflictAt(before, "The file has been deleted or moved since.") : changeOf(null, null);
  if (!after || !destination)
    return now && now.text !== before?.text
      ? conflictAt(now, "The file that is to be deleted has been edited since.")
      : changeOf(now, null);
  if (!before || !now) return changeOf(null, { ...after, real: destination.real });
  const { text, clashes } = mergeText(before.text, now.text, after.text);
  if (clashes.length > 0) return conflictAt(now, "The same lines have been changed since.", clashes);
  const executable = after.executable === before.executable ? now.executable : after.executable;
  return changeOf(now, { path: after.path, real: destination.real, text, executable });
}

/** The same changes, made to the files as they are now. Changes that are already there are dropped. */
export function rebase(changes: FileChange[], lookup: Lookup) {
  const results = changes.map((change) => rebased(change, lookup));
  return {
    changes: results.filter((result): result is FileChange => "before" in result && !changesNothing(result)),
    conflicts: results.filter((result) => "reason" in result),
  };
}

export const inverseOf = (changes: FileChange[]) =>
  changes.map(({ before, after }) =>
    changeOf(
      after,
      before && { path: before.path, real: before.real, text: before.text, executable: before.executable },
    ),
  );
