// One pass over a Markdown file's lines. A syntax tree of every file would take several times as long as a whole scan may.
import { normalize } from "@/lib/platform/markdown/source";

export interface Mention {
  text: string;
  line: number;
}

/** What stands outside code fences, unless it says otherwise. */
export interface Prose {
  lineCount: number;
  headings: Mention[];
  /** Code spans that hold one word. */
  spans: Mention[];
  /** The targets of links. */
  links: Mention[];
  /** What follows an `@`. */
  imports: Mention[];
  /** Commands that Claude Code runs when it loads a skill or a command. */
  shell: Mention[];
  /** Lines of running text. */
  statements: Mention[];
}

const FENCE = /^[ \t>]*(`{3,}|~{3,})([^`]*)$/;
const SPAN = /(!?)(`{1,3})([^`]{1,300})\2/g;
const LINK = /\]\(<?([^\s()<>]{1,300})>?(?: "[^"]{0,200}")?\)/g;
const IMPORT = /(?<=^|\s)@((?:[^\s\\]|\\ ){1,300})/g;

export function readProse(source: string, skippedLines: number, keepsStatements: boolean): Prose {
  const lines = normalize(source).split("\n");
  const lineCount = lines.length - Number(lines.at(-1) === "");
  const prose: Prose = { lineCount, headings: [], spans: [], links: [], imports: [], shell: [], statements: [] };
  let openFence = "";
  for (let index = skippedLines; index < lines.length; index++) {
    const text = lines[index] as string;
    if (!text) continue;
    const line = index + 1;
    const fence = FENCE.exec(text);
    if (fence || openFence) {
      const [, signs = "", info = ""] = fence ?? [];
      if (!openFence && info.trim() === "!") prose.shell.push({ text: lines[index + 1] ?? "", line: line + 1 });
      if (!openFence) openFence = signs;
      else if (signs.startsWith(openFence) && !info.trim()) openFence = "";
      continue;
    }
    const heading = text.startsWith("#") && /^#{1,6}[ \t]+(.+)/.exec(text)?.[1];
    if (heading) prose.headings.push({ text: heading.trim(), line });
    else if (keepsStatements) prose.statements.push({ text, line });

    const outsideCode = !text.includes("`")
      ? text
      : text.replace(SPAN, (_span, bang: string, _ticks, code: string, at: number) => {
          if (bang && !/\S/.test(text.charAt(at - 1))) prose.shell.push({ text: code, line });
          else if (!code.includes(" ")) prose.spans.push({ text: code, line });
          return "`";
        });
    if (outsideCode.includes("](")) {
      for (const [, target = ""] of outsideCode.matchAll(LINK)) prose.links.push({ text: target, line });
    }
    if (outsideCode.includes("@")) {
      for (const [, target = ""] of outsideCode.matchAll(IMPORT)) {
        prose.imports.push({ text: target.replaceAll("\\ ", " ").replace(/#.*|[.,;:!?)]{1,5}$/, ""), line });
      }
    }
  }
  return prose;
}

/** VCM's measure of a document that says something: 120 characters, apart from headings. */
export const isFilled = (text: string) =>
  normalize(text)
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith("#"))
    .join("\n").length >= 120;
