import type { YAMLException } from "js-yaml";
import { stringify } from "safe-stable-stringify";
import { normalize } from "@/lib/platform/markdown/source";
import { loadBounded } from "@/lib/state-files/text";

export interface Field {
  value: unknown;
  /** The rest of the key's line, as written. */
  written: string;
  line: number;
}

export type FrontmatterFault =
  /** Not YAML, but Claude Code repairs it and reads every field. */
  | "loose"
  /** Three dashes inside a value end it early. */
  | "cut"
  /** Claude Code reads no field. */
  | "unreadable"
  | "unclosed"
  /** Something stands before the opening line, so it is not frontmatter. */
  | "misplaced";

export interface Frontmatter {
  /** After a fault other than "loose" or "cut" these are what the author meant, and not what Claude Code sees. */
  fields: Map<string, Field>;
  /** How many lines it takes, with both fences. */
  length: number;
  fault: { kind: FrontmatterFault; line: number } | null;
}

const KEY_LINE = /^([\w-]+):(?:[ \t]+(.*))?$/;
/** Such a value is the same text in YAML. Most are, so most files skip the parser. */
const PLAIN_TEXT = /^(?!(?:true|false|null)$)[a-z](?!.*(?::\s|:$|\s#))/i;
const NEEDS_QUOTES = /[{}[\]*&#!|>%@`]|: /;
const isFence = (line: string) => line.trimEnd() === "---";

function readLines(lines: string[], firstLine: number): Map<string, Field> {
  const fields = new Map<string, Field>();
  for (const [index, text] of lines.entries()) {
    const [, key, rest = ""] = KEY_LINE.exec(text) ?? [];
    if (key) fields.set(key, { value: rest.trim(), written: rest.trim(), line: firstLine + index });
  }
  return fields;
}

/** The values, or the line within the YAML at which it fails. */
function parseYaml(lines: string[], uniqueKeys: boolean): Map<unknown, unknown> | number {
  try {
    const [document, ...others] = loadBounded(lines.join("\n"), { json: !uniqueKeys });
    const values = document ?? {};
    const isMapping = others.length === 0 && typeof values === "object" && !Array.isArray(values);
    return isMapping ? new Map(Object.entries(values)) : 1;
  } catch (error) {
    return Math.min(((error as YAMLException).mark?.line ?? 0) + 1, lines.length);
  }
}

/** Claude Code's second try: it quotes values that hold YAML's own signs, even a block's `|`, and indents with spaces. */
function repaired(line: string): string {
  const [, key = "", rest = ""] = KEY_LINE.exec(line) ?? [];
  const value = rest.trim();
  const isList = value.startsWith("[") && typeof parseYaml([line], false) !== "number";
  const standsAsItIs = /\d/.test(key) || /^(?:".*"|'.*')$/.test(value) || isList || !NEEDS_QUOTES.test(value);
  return standsAsItIs ? line.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length)) : `${key}: ${JSON.stringify(value)}`;
}

function readBlock(lines: string[]): Omit<Frontmatter, "length"> {
  const asWritten = readLines(lines, 2);
  const isPlain = asWritten.size === lines.length && [...asWritten.values()].every((f) => PLAIN_TEXT.test(f.written));
  if (isPlain) return { fields: asWritten, fault: null };

  const strict = parseYaml(lines, true);
  const values = typeof strict === "number" ? parseYaml(lines.map(repaired), false) : strict;
  if (typeof values === "number") return { fields: asWritten, fault: { kind: "unreadable", line: values + 1 } };
  const fields = new Map<string, Field>();
  for (const [key, value] of values) fields.set(`${key}`, { written: "", line: 2, ...asWritten.get(`${key}`), value });
  return { fields, fault: typeof strict === "number" ? { kind: "loose", line: strict + 1 } : null };
}

/** The lines before a block that was meant as frontmatter: blank ones and comments. */
function countLeadingLines(text: string): number {
  const [, leading] = /^((?:\s|<!--(?:(?!-->)[\s\S])*-->)*?\n)---[ \t]*\n[\w-]+:/.exec(text.slice(0, 4096)) ?? [];
  return leading ? leading.split("\n").length - 1 : 0;
}

/** Reads frontmatter as Claude Code does. It never fails. */
export function readFrontmatter(source: string): Frontmatter {
  const text = normalize(source);
  const skipped = countLeadingLines(text);
  const none = { fields: new Map(), length: 0, fault: null };
  if (!skipped && !text.startsWith("---")) return none;
  // Claude Code ends the block at the next three dashes, wherever in a line they stand.
  const closing = skipped ? -1 : text.indexOf("---", 3);
  const [opening = "", ...inside] = text
    .slice(0, closing < 0 ? 8192 : closing)
    .split("\n")
    .slice(skipped);
  if (!isFence(opening)) return none;
  if (closing >= 0) {
    const isCut = inside.at(-1) !== "";
    const { fields, fault } = readBlock(isCut ? inside : inside.slice(0, -1));
    const length = inside.length + 1;
    return { fields, length, fault: isCut && fault?.kind !== "unreadable" ? { kind: "cut", line: length } : fault };
  }

  const end = inside.findIndex((line) => isFence(line) || !line.trim());
  const fields = readLines(end < 0 ? inside : inside.slice(0, end), skipped + 2);
  if (fields.size === 0) return none;
  return { fields, length: 0, fault: { kind: skipped ? "misplaced" : "unclosed", line: skipped + 1 } };
}

export const isIgnored = ({ fault }: Frontmatter) => fault !== null && fault.kind !== "loose" && fault.kind !== "cut";

/** A field as one piece of text, or null if it is absent or empty. A list on one line reads as it was written. */
export function textOfField(field: Field | undefined): string | null {
  if (field?.value === undefined || field.value === null) return null;
  const { value, written } = field;
  if (typeof value !== "object") return `${value}`.trim() || null;
  const isFlat = Array.isArray(value) && value.every((item) => typeof item !== "object");
  return written || (isFlat ? value.join(", ") : stringify(value));
}

/** Null when the field is absent, which for `tools` means all of them. It splits at commas and spaces outside parentheses. */
export function listOfField(field: Field | undefined): string[] | null {
  if (field?.value === undefined || field.value === null) return null;
  return [field.value]
    .flat()
    .filter((item) => typeof item === "string")
    .flatMap((item) => item.match(/[^\s,()[\]"']+(?:\((?:[^()]|\([^()]*\))*\))?/g) ?? []);
}
