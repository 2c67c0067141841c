import { lineFinder } from "@/lib/platform/text/line-finder";
import type { Installer } from "./installers";

/** Text that belongs to an installer, with its markers. */
export interface ManagedBlock {
  installer: Installer;
  start: number;
  end: number;
  firstLine: number;
  lastLine: number;
}

export interface Blocks {
  /** In a malformed file, everything that an installer could take for its own. */
  blocks: ManagedBlock[];
  faults: { installer: Installer; line: number; message: string }[];
}

// As in VCM, a marker counts anywhere: in the middle of a line, and in a code fence.
const MARKER = "(VCM|COUNTERSIGN):(?:(BEGIN)(?:[ \\t]{1,40}version=\\d{1,9})?|END)";
const MARKERS = {
  html: new RegExp(`<!--\\s{0,40}${MARKER}\\s{0,40}-->`, "g"),
  hash: new RegExp(`#[ \\t]{0,40}${MARKER}(?=[ \\t]{0,40}\\r?$)`, "gm"),
};

export const isMarkdown = (path: string) => /\.md$/i.test(path);

function isInFence(text: string, offset: number) {
  return (text.slice(0, offset).match(/^ {0,3}(?:```|~~~)/gm)?.length ?? 0) % 2 === 1;
}

/** A file may hold one block of each installer. Markdown marks it with HTML comments, any other file with `#`. */
export function findBlocks(path: string, text: string): Blocks {
  const found: Blocks = { blocks: [], faults: [] };
  if (!text.includes("VCM:") && !text.includes("COUNTERSIGN:")) return found;
  const lineAt = lineFinder(text);
  const opened = new Set<Installer>();
  let open: { installer: Installer; start: number } | null = null;

  function fault(installer: Installer, offset: number, what: string) {
    if (found.faults.some((earlier) => earlier.installer === installer)) return;
    const why = isInFence(text, offset) ? " Installers read markers in code fences too." : "";
    const message = `${what.replace("§", installer.toUpperCase())}${why}`;
    found.faults.push({ installer, line: lineAt(offset), message });
  }
  const add = (installer: Installer, start: number, end: number) =>
    found.blocks.push({ installer, start, end, firstLine: lineAt(start), lastLine: lineAt(end - 1) });

  for (const { 0: marker, 1: name = "", 2: begins, index } of text.matchAll(
    MARKERS[isMarkdown(path) ? "html" : "hash"],
  )) {
    const installer = name.toLowerCase() as Installer;
    if (begins) {
      if (open) fault(open.installer, open.start, "This §:BEGIN has no END before the next BEGIN.");
      else if (opened.has(installer)) fault(installer, index, "This is a second §:BEGIN. A file may hold one block.");
      opened.add(installer);
      open ??= { installer, start: index };
    } else if (open?.installer === installer) {
      add(installer, open.start, index + marker.length);
      open = null;
    } else {
      fault(installer, index, "This §:END has no BEGIN before it.");
      if (!open) add(installer, index, index + marker.length);
    }
  }
  if (open) {
    fault(open.installer, open.start, "This §:BEGIN has no END.");
    add(open.installer, open.start, text.length);
  }
  for (const { installer, start } of found.blocks.slice(0, 2)) {
    if (isInFence(text, start)) fault(installer, start, "This example of a §:BEGIN would be overwritten.");
  }
  return found;
}

export const isManagedLine = (blocks: Pick<ManagedBlock, "firstLine" | "lastLine">[], line: number) =>
  blocks.some(({ firstLine, lastLine }) => firstLine <= line && line <= lastLine);

/** The project's own words. */
export const withoutBlocks = (text: string, blocks: ManagedBlock[]) =>
  blocks.reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), text);
