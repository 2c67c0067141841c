import { diff3Merge } from "node-diff3";
import { FIELD_NAMES, type FieldName, type Fields } from "./draft";

/** Comparing costs more than linearly, so a long text is merged by lines, and a very long one not at all. */
const MAX_PIECES = 1_500;

const byWords = (text: string) => text.match(/\s*\S+|\s+/g) ?? [];
const byLines = (text: string) => text.match(/\n*[^\n]+|\n+/g) ?? [];

/** Both people's changes to a text, or null where they collide. */
function mergeText(base: string, mine: string, theirs: string): string | null {
  if (mine === base || mine === theirs) return theirs;
  if (theirs === base) return mine;
  const split = [byWords, byLines].find((by) => [base, mine, theirs].every((text) => by(text).length <= MAX_PIECES));
  if (!split) return null;
  const regions = diff3Merge(split(mine), split(base), split(theirs));
  return regions.some((region) => !region.ok) ? null : regions.flatMap((region) => region.ok ?? []).join("");
}

/** Applies `changes`, which were made to `base`, to `current`. Without a base, every difference is a conflict. */
export function mergeFields(
  base: Fields | null,
  changes: Partial<Record<FieldName, string | undefined>>,
  current: Fields,
) {
  const fields = { ...current };
  const conflicts: FieldName[] = [];
  for (const name of FIELD_NAMES) {
    const mine = changes[name];
    if (mine === undefined || mine === current[name]) continue;
    const merged = base && mergeText(base[name], mine, current[name]);
    if (merged === null) conflicts.push(name);
    else fields[name] = merged;
  }
  return { fields, conflicts };
}
