import type { Credential } from "@/lib/platform/credentials/credential";
import { findCredentials } from "@/lib/platform/credentials/scan";

/** A word that introduces a secret, a user in an address, or a long run that has a digit or several capitals. */
const SUSPECT =
  /pass|pwd|secret|token|key|auth|credential|signature|cookie|session|bearer|identified|value|sql|mariadb|redis|hmac|fernet|bcrypt|community|PDO|login|secure|@tcp|:\/\/[^\s/]*@|\s-u\b|--user|%[\da-f]{2}|&#|[\u200B-\u200F\u2060]/gi;
const LONG_RUN = /(?<![\w+/\\=.-])[\w+/\\=.-]{18,}/g;
const LOOKS_RANDOM = /\d|(?:[A-Z][^A-Z]*){4}/;
/** A suspect table heading makes all of its rows suspect. */
const TABLE = /(?:(?: {0,8}\|.*|[^\s,]*,\S*)\r?(?:\n|$))+/y;

function suspectLines(text: string): { start: number; end: number }[] {
  const lines = new Map<number, number>();
  for (const pattern of [SUSPECT, LONG_RUN]) {
    pattern.lastIndex = 0;
    for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
      if (pattern === LONG_RUN && !LOOKS_RANDOM.test(found[0])) continue;
      const last = found.index + found[0].length - 1;
      const start = text.lastIndexOf("\n", last) + 1;
      TABLE.lastIndex = start;
      const isInTable = pattern === SUSPECT && TABLE.test(text);
      pattern.lastIndex = isInTable ? TABLE.lastIndex : text.indexOf("\n", last) + 1 || text.length;
      lines.set(start, Math.max(pattern.lastIndex, lines.get(start) ?? 0));
    }
  }
  // After a gap, the line break before is kept too, so that lines which were apart do not read as one wrapped value.
  const ends = new Set([0, ...lines.values()]);
  let reached = 0;
  return [...lines]
    .map(([start, end]) => ({ start: ends.has(start) ? start : start - 1, end }))
    .sort((a, b) => a.start - b.start)
    .filter(({ end }) => {
      const isNew = end > reached;
      reached = Math.max(reached, end);
      return isNew;
    });
}

/** Agents and skills are most of a harness by size, and few of their lines could hold a credential. Only those are scanned. */
export function findCredentialsInProse(text: string): Credential[] {
  const lines = suspectLines(text);
  let position = 0;
  let skipped = lines[0]?.start ?? 0;
  // Offsets come in order, so one pass maps them all back.
  function inText(offset: number) {
    for (
      let next = lines[position + 1];
      next && offset + skipped >= (lines[position]?.end ?? 0);
      next = lines[position + 1]
    ) {
      skipped += next.start - (lines[position++]?.end ?? 0);
    }
    return offset + skipped;
  }
  const excerpt = lines.map(({ start, end }) => text.slice(start, end)).join("");
  return (excerpt ? findCredentials(excerpt) : []).map((found) => ({
    ...found,
    start: inText(found.start),
    end: inText(found.end - 1) + 1,
  }));
}
