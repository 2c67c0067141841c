import { readFrontmatter } from "@/lib/agents/frontmatter";

/** Plain in YAML, and not read as anything but text or a whole number. */
const NEEDS_NO_QUOTES = /^(?!(?:true|false|null)$)(?:[a-z][\w./@-]*|\d+)$/i;
const VALUE = /^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|\S*(?:\s+[^\s#]\S*)*)/;

/**
 * Sets one field of a text's frontmatter, or with "" removes it, and leaves every other byte as it is: the order, the
 * quotes, a comment after the value. The text has line feeds. Null if it has no frontmatter to put the field in.
 */
export function setField(text: string, key: string, value: string): string | null {
  const { length, fault } = readFrontmatter(text);
  if (length === 0 || fault?.kind === "unreadable") return null;
  const lines = text.split("\n");
  const start = lines.slice(0, length).findLastIndex((line) => line.startsWith(`${key}:`));
  let end = start + 1;
  while (start >= 0 && /^[ \t]+[^\s#]/.test(lines[end] ?? "")) end++;
  const [, gap = " ", rest = ""] = /^[^:]*:([ \t]+)?(.*)$/.exec(lines[start] ?? "") ?? [];
  const old = rest.startsWith("#") ? "" : (VALUE.exec(rest)?.[0] ?? "");
  const written = old.startsWith("'")
    ? `'${value.replaceAll("'", "''")}'`
    : !old.startsWith('"') && NEEDS_NO_QUOTES.test(value)
      ? value
      : JSON.stringify(value);
  const replacement = value ? [`${key}:${gap}${written}${old || !rest ? "" : " "}${rest.slice(old.length)}`] : [];
  if (start < 0) lines.splice(length - 1, 0, ...replacement);
  else lines.splice(start, end - start, ...replacement);
  return lines.join("\n");
}
