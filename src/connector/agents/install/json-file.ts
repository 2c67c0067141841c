import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readIfPresent, readStored, writeStored } from "@/connector/platform/files";
import { commentsIn, type JSONPath, removeIn, withoutComments } from "@/lib/agents/settings/json-edit";
import { removeUserFile, requireWritable, writeUserFile } from "./user-file";

/** `trim` also drops a byte-order mark. */
export const jsonOf = (text: string | null) => JSON.parse(withoutComments(text ?? "").trim() || "{}");
export const valueAt = (text: string | null, path: JSONPath) =>
  path.reduce((value, step) => value?.[step], jsonOf(text));

interface Format {
  allowsComments?: boolean;
}

function requireObject(path: string, text: string | null, { allowsComments }: Format) {
  try {
    const value = allowsComments ? jsonOf(text) : JSON.parse(text?.trim() || "{}");
    if (value.constructor === Object) return value;
  } catch {}
  throw new Error(`${path} is not a valid JSON object. Fix it, then run this again.`);
}

/** A missing file reads as an empty object. */
export const readJsonFile = (path: string, format: Format = {}) => requireObject(path, readIfPresent(path), format);

export interface Editor {
  /** The file as it was before Countersign first changed it. */
  original: string | null;
  /** Removes a value, and any container that this leaves empty, unless it was empty in the original. */
  remove(text: string, path: JSONPath): string;
}

function editorFor(original: string | null): Editor {
  function remove(text: string, path: JSONPath): string {
    const [rest, parent] = [removeIn(text, path), path.slice(0, -1)];
    if (rest === text || parent.length === 0) return rest;
    const left = valueAt(rest, parent);
    const isLeftOver = Object.keys(left).length === 0 && !isDeepStrictEqual(valueAt(original, parent), left);
    return isLeftOver ? remove(rest, parent) : rest;
  }
  return { original, remove };
}

/**
 * Edits a user's JSON file in place, keeping the original in the state folder. When an edit undoes all earlier ones,
 * the original text is restored, or the file is deleted if it was new. Throws `ReadOnlyFile` with nothing changed.
 */
export function editJsonFile(
  stateFolder: string,
  path: string,
  change: (text: string, editor: Editor) => string,
  format: Format = {},
) {
  const originalsFile = join(stateFolder, "originals.json");
  const present = readIfPresent(path);
  requireObject(path, present, format);
  const { [path]: original = present, ...others } = readStored<Record<string, string | null>>(originalsFile) ?? {};
  const before = present && withoutComments(present).trim() ? present : `${present?.trim() ? `${present}\n` : ""}{}\n`;
  const changed = change(before, editorFor(original));
  if (changed === before) return;

  const isRestored = [jsonOf, commentsIn].every((partOf) => isDeepStrictEqual(partOf(changed), partOf(original ?? "")));
  const text = isRestored ? original : changed;
  requireWritable(path);
  writeStored(originalsFile, isRestored ? others : { ...others, [path]: original });
  if (readIfPresent(path) !== present) throw new Error(`Another program is changing ${path}. Try again.`);
  if (text === null) removeUserFile(path);
  else writeUserFile(path, text);
}
