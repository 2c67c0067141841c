// Turns a file's two sides into the change that leaves the machine.

import { redactCredentials } from "@/lib/platform/credentials/scan";
import { compareTexts } from "@/lib/platform/diff/compare";
import { patchOf, type Row, rowsIn, withContext } from "@/lib/platform/diff/patch";
import { LIMITS, MAX_DIFF_FILES } from "@/lib/platform/limits";
import { byteLength } from "@/lib/platform/text/byte-length";
import { type Change, withoutLines } from "./change";

/** Up to this size, a file's every line is sent, so that a reviewer can read on while its machine is off. */
const WHOLE_UP_TO = 128 * 1024;
const WIDE_CONTEXT = 100;
const NARROW_CONTEXT = 3;

export function compareFile(before: string, after: string): Pick<Change, "patch" | "unseen"> {
  const all = compareTexts(before, after);
  if (all.every(([sign]) => sign === " " || sign === "\\")) return { patch: "" };
  const rows = Math.max(before.length, after.length) > WHOLE_UP_TO ? withContext(all, WIDE_CONTEXT) : all;
  const lines = redactCredentials(rows.map(([, text]) => text).join("\n")).split("\n");
  const masked = rows.map(
    ([sign, text], index): Row => [sign, sign === "@" || sign === "\\" ? text : (lines[index] ?? "")],
  );
  const hidesChange = rows.some(([sign, text], index) => (sign === "+" || sign === "-") && text !== lines[index]);
  return { patch: patchOf(masked), ...(hidesChange && { unseen: "masked" }) };
}

const sizeOf = ({ patch }: Change) => byteLength(patch);

/** Gives up context first. Then generated files and the largest go by name, so that as many as possible can be read. */
export function withinLimits(changes: Change[]): Change[] {
  const isTooLarge = changes.reduce((size, change) => size + sizeOf(change), 0) > LIMITS.diff;
  const narrowed = (change: Change) => ({
    ...change,
    patch: patchOf(withContext(rowsIn(change.patch), NARROW_CONTEXT)),
  });
  const sized = (isTooLarge ? changes.map(narrowed) : changes).map((change) => ({ change, size: sizeOf(change) }));
  // Hidden folders hold what steers agents and CI.
  const rankOf = ({ path, generated }: Change) => (generated ? 2 : /(?:^|\/)\.|\.md$/.test(path) ? 0 : 1);
  let [room, count] = [LIMITS.diff, 0];
  for (const each of sized.toSorted((a, b) => rankOf(a.change) - rankOf(b.change) || a.size - b.size)) {
    if (each.size === 0) continue;
    if (each.size <= room && ++count <= MAX_DIFF_FILES) room -= each.size;
    else each.change = withoutLines(each.change, "oversized");
  }
  return sized.map(({ change }) => change);
}
