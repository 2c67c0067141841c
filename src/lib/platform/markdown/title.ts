import { startOf } from "../text/clip";
import { replaceInvisible } from "./invisible";
import { frontMatterOf, normalize } from "./source";

const MAX_TITLE_LENGTH = 120;
const SEARCHED = 16_384;
const MAX_LINE_LENGTH = 600;

/** A plain one-line name for a document: its first heading, or else its front matter's title or its first line. */
export function titleOf(source: string): string {
  const opening = normalize(source.slice(0, SEARCHED + 1).trimStart());
  const frontMatter = frontMatterOf(opening);
  const lines = opening
    .slice(frontMatter.length)
    .replace(/^<!--[\s\S]*?(?:-->|$(?![\s\S]))/gm, "")
    .split("\n");
  const declared = /^title:[ \t]*(["']?)(.*)\1$/m.exec(frontMatter)?.[2] ?? "";
  for (const candidate of [...headingsOf(lines), declared, ...lines]) {
    const title = plain(candidate.slice(0, MAX_LINE_LENGTH));
    if (/[^\s`~*_=#-]/.test(title)) return shorten(title);
  }
  return "Untitled";
}

export function shorten(title: string): string {
  if (title.length <= MAX_TITLE_LENGTH) return title;
  return `${startOf(title, MAX_TITLE_LENGTH - 1).replace(/[\p{Cs}\p{Cf} ]+$/u, "")}…`;
}

function headingsOf(lines: string[]): string[] {
  const headings: string[] = [];
  let openFence = "";
  for (const [index, line] of lines.entries()) {
    const fence = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (openFence) openFence = fence?.startsWith(openFence) ? "" : openFence;
    else if (fence) openFence = fence;
    else if (/^ {0,3}#{1,6}\s/.test(line) || /^ {0,3}=+\s*$/.test(lines[index + 1] ?? "")) headings.push(line);
  }
  return headings;
}

function plain(line: string): string {
  const withoutMarkup = line
    .replace(/^\s*(?:(?:#{1,6}|>|[-*+]|\d+[.)]|\[[ xX]\])\s+)*|\s#+\s*$/g, "")
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(
      /(`+)(.+?)\1|\\([!-/:-@[-`{-~])|(?<![\p{L}\p{N}])(\*{1,3}|_{1,3}|~~)(?=\S)(.+?)\4(?![\p{L}\p{N}])/gu,
      (_, _ticks, code, escaped, _marker, stressed) => code ?? escaped ?? stressed.replaceAll("`", ""),
    );
  return replaceInvisible(withoutMarkup, () => "\uFFFD")
    .replace(/\s+/g, " ")
    .trim();
}
