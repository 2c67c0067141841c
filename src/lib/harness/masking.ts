import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { findCredentials } from "@/lib/platform/credentials/scan";
import { groupBy } from "@/lib/platform/group";
import { parseJson } from "@/lib/platform/json";
import { Refusal } from "@/lib/platform/refusal";
import { lineFinder } from "@/lib/platform/text/line-finder";
import { isMarkdown } from "./blocks";
import { configSecrets, type Span } from "./config-secrets";
import { MASK } from "./mask";
import { findCredentialsInProse } from "./prose-credentials";

/** A credential that a text held. It never holds the credential itself. */
export interface Secret {
  label: string;
  line: number;
  certain: boolean;
}

interface Masked {
  text: string;
  secrets: Secret[];
  /** What each mask stands for. This must not leave the machine. */
  values: Map<string, string>;
}

const MIN_DISTINCTIVE_LENGTH = 8;

const isConfig = (path: string) =>
  /(?:^|\/)(?:\.?(?:settings|mcp|hooks|config|opencode)[\w.-]*|\.github\/hooks\/[^/]+)\.(?:jsonc?|toml)$/.test(path);

/** The parts of ordered spans that lie inside strings, with whole escapes. Masking those leaves JSON valid. */
function* withinStrings(json: string, spans: Span[]): Iterable<Span> {
  let next = 0;
  for (const { 0: quoted, index } of json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"/g)) {
    const [first, last] = [index + 1, index + quoted.length - 1];
    while ((spans[next]?.end ?? Number.POSITIVE_INFINITY) <= first) next++;
    if ((spans[next]?.start ?? last) >= last) continue;
    const escapes = new Map<number, Span>();
    for (const { 0: sequence, index: at } of quoted.matchAll(/\\(?:u....|.)/g)) {
      const whole = { start: index + at, end: index + at + sequence.length };
      for (let inside = whole.start + 1; inside < whole.end; inside++) escapes.set(inside, whole);
    }
    for (let at = next, span = spans[at]; span && span.start < last; span = spans[++at]) {
      // Object keys are not masked, even inside a match that began in an earlier value.
      if (span.start < first && /^\s*:/.test(json.slice(last + 1, last + 9))) continue;
      const [start, end] = [Math.max(span.start, first), Math.min(span.end, last)];
      yield { start: escapes.get(start)?.start ?? start, end: escapes.get(end)?.end ?? end };
    }
  }
}

function spansInConfig(text: string, credentials: Span[]): Span[] {
  const placed = [...configSecrets(text)];
  const numbers = new Set(placed.filter(({ isBare }) => isBare).map(({ start }) => start));
  const found = credentials.filter(({ start }) => !numbers.has(start));
  return [...placed, ...(found.length > 0 && parseJson(text) !== undefined ? withinStrings(text, found) : found)];
}

/**
 * Replaces each secret with a mask, and keeps every line where it is. The same value gets the same mask, so versions
 * can be compared and merged, and without the machine's `key` a mask cannot be tested against a guess.
 */
export function maskSecrets(path: string, text: string, key: string): Masked {
  const credentials = (isMarkdown(path) ? findCredentialsInProse : findCredentials)(text);
  const spans: Span[] = isConfig(path) ? spansInConfig(text, credentials) : [...credentials];
  const values = new Map<string, string>();
  const maskOf = (value: string, { isBare }: Span) => {
    const digest = bytesToHex(hmac(sha256, utf8ToBytes(key), utf8ToBytes(value))).slice(0, 12);
    const mask = isBare ? `"[masked:number-${digest}]"` : `[masked:${digest}]`;
    values.set(mask, value);
    return mask;
  };
  let masked = "";
  let from = 0;
  for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const start = Math.max(span.start, from);
    if (span.end <= start) continue;
    masked +=
      text.slice(from, start) + text.slice(start, span.end).replace(/[^\r\n]+/g, (value) => maskOf(value, span));
    from = span.end;
  }
  const lineAt = lineFinder(text);
  const secrets = credentials.map(({ label, start, certain }) => ({ label, certain, line: lineAt(start) }));
  return { text: masked + text.slice(from), secrets, values };
}

/** Each mask with the words around it, up to the nearest punctuation that ends a JSON member or a line. */
const masksInPlace = (text: string) =>
  text
    .split(/[\n,{}]/)
    .filter((part) => part.search(MASK) >= 0)
    .map((part) => part.replace(/\s+/g, "").replace(/(?<=["'])\]+$/, ""));

/** A mask may be kept or removed. Moving it, or changing the value around it, could send the secret somewhere else. */
export function requireMasksInPlace(base: string, changed: string) {
  const known = groupBy(masksInPlace(base), (place) => place);
  if (masksInPlace(changed).every((place) => known.get(place)?.pop())) return;
  throw new Refusal(
    "invalid",
    "A masked secret was moved, copied or changed. Keep it as it is or remove it, and edit secrets on the machine that holds them.",
  );
}

/** Masks those secrets of a changed text, or of a passage of it, that `original` holds. New values stay, to be reviewed. */
export function maskKnownSecrets(path: string, original: string, changed: string, key: string): string {
  const { text: shown, values: known } = maskSecrets(path, original, key);
  if (known.size === 0) return changed;
  const { text, values } = maskSecrets(path, changed, key);
  let masked = text.replace(MASK, (mask) => (known.has(mask) ? mask : (values.get(mask) ?? mask)));
  // A secret that was moved to where none is expected is still one. A short value may be there by chance.
  for (const [mask, value] of known) {
    if (value.length >= MIN_DISTINCTIVE_LENGTH && !shown.includes(value)) masked = masked.replaceAll(value, mask);
  }
  return masked;
}

/** Puts the secrets of the file as it is on this machine back into a changed version of its masked text. */
export function restoreSecrets(path: string, original: string, changed: string, key: string): string {
  const { text, values } = maskSecrets(path, original, key);
  requireMasksInPlace(text, changed);
  return changed.replace(MASK, (mask) => values.get(mask) ?? mask);
}

/** Whether `masked` is `original`, with any of its secrets masked. */
export function isMaskedAs(path: string, original: string, masked: string, key: string): boolean {
  const { values } = maskSecrets(path, original, key);
  return masked.replace(MASK, (mask) => values.get(mask) ?? mask) === original;
}

/** Whether the next scan will still hide each secret that was put back into `changed`. Renaming `env` would show them. */
export function staysMasked(path: string, restored: string, changed: string, key: string): boolean {
  const masks = changed.match(MASK) ?? [];
  const { text } = masks.length > 0 ? maskSecrets(path, restored, key) : { text: "" };
  const found = groupBy(text.match(MASK) ?? [], (mask) => mask);
  return masks.every((mask) => found.get(mask)?.pop());
}
