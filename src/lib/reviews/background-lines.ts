// Finds where a plan only cites files: what it read, and the examples that it will follow.
import { frontMatterOf } from "@/lib/platform/markdown/source";

const TOPICS =
  `(?:(?:external |prior |related |relevant |existing |institutional |further |key )?(?:sources?|references?|
research|learnings|reading|prior art)|(?:sources?|context)(?: &| and| /) (?:references|research)|relevant code(?: and patterns)?|
related(?: code| docs| work)?|(?:existing )?patterns(?: to follow)?|see also|origin(?: document)?|files (?:to )?read)`.replaceAll(
    "\n",
    "",
  );
const HEADING = /^(#{1,6})\s+(.*)/;
const TITLE = new RegExp(`^${TOPICS}:?\\s*$`, "i");
const LABEL = new RegExp(`^(\\s*(?:[-*+]\\s+)?)[*_]{0,2}(?:${TOPICS}|spec)[*_]{0,2}:`, "i");
const BULLET = /^\s*(?:[-*+]|\d+[.)])\s/;

const indentOf = (line: string) => line.length - line.trimStart().length;

/** The numbers, from 1, of those lines of a normalized source. */
export function backgroundLinesOf(source: string) {
  const lines = new Set<number>();
  const frontMatter = frontMatterOf(source);
  const frontMatterLines = frontMatter ? frontMatter.split("\n").length : 0;
  let [sectionLevel, isFenced] = [0, false];
  /** Whether a line still belongs to the last such label. */
  let continues: ((line: string) => boolean) | undefined;
  for (const [index, line] of source.split("\n").entries()) {
    if (/^\s*(?:```|~~~)/.test(line)) isFenced = !isFenced;
    const [, marks, title = ""] = (!isFenced && index >= frontMatterLines && HEADING.exec(line)) || [];
    if (marks && (!sectionLevel || marks.length <= sectionLevel))
      sectionLevel = marks !== "#" && TITLE.test(title) ? marks.length : 0;
    if (marks || (line.trim() && !continues?.(line))) continues = undefined;
    const label = !continues && LABEL.exec(line.slice(0, 200));
    if (label) {
      const hasList = !label[1]?.trim() && !line.slice(label[0].length).replace(/[*_\s]/g, "");
      continues = (next) => indentOf(next) > indentOf(line) || (hasList && BULLET.test(next));
    }
    if (index < frontMatterLines || sectionLevel || continues) lines.add(index + 1);
  }
  return lines;
}
