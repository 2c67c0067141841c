import { markersOf } from "@/lib/platform/markdown/source";

/** A line of a source that is not blank. */
export interface Line {
  /** Its place among such lines. */
  index: number;
  /** Where its text is in the source, after any markers. */
  start: number;
  text: string;
  /** Equal for lines with the same text. A heading's key leaves out numbers, which shift when a section is removed. */
  key: string;
  /** A heading's level, or `BODY`. */
  level: number;
}

export const BODY = 7;

export function linesOfSource(source: string): Line[] {
  const lines: Line[] = [];
  let fence = "";
  let at = 0;
  for (const whole of source.split("\n")) {
    const markers = markersOf(whole);
    const rest = whole.slice(markers.length);
    const ticks = /^(?:`{3,}(?!.*`)|~{3,})/.exec(rest)?.[0];
    const isCode = fence !== "";
    if (!isCode) fence = ticks ?? "";
    else if (ticks?.startsWith(fence) && ticks === rest.trimEnd()) fence = "";

    const skipped = isCode || !rest ? whole.length - whole.trimStart().length : markers.length;
    const text = whole.slice(skipped).trimEnd();
    const level = (!isCode && /^ {0,3}(#+)/.exec(markers)?.[1]?.length) || BODY;
    const above = lines.at(-1);
    const isUnderline = !isCode && /^(?:=+|-{2,})$/.test(text) && above?.start === at - 1 - (above?.text.length ?? 0);
    if (above && isUnderline) above.level = text.startsWith("=") ? 1 : 2;
    const key = level === BODY ? text : `#${text.replace(/\d+/g, "")}`;
    if (text) lines.push({ index: lines.length, start: at + skipped, text, key, level });
    at += whole.length + 1;
  }
  return lines;
}
