// State is for facts about the repository: no tokens, no chat transcripts, no personal data.
import { findCredentials, redactCredentials } from "@/lib/platform/credentials/scan";
import { CONTACT_DETECTORS } from "@/lib/platform/personal-data/contacts";
import { NUMBER_DETECTORS } from "@/lib/platform/personal-data/numbers";
import { pointerTo } from "@/lib/platform/validation/schema";
import type { StateFault } from "./faults";

/** "credentials" is for a file that another tool fills with its users' own words. It refuses only what is certain. */
export type ContentRules = "all" | "credentials";

const MAX_FAULTS = 50;
const PART = 512 * 1024;
const OVERLAP = 8 * 1024;
const DIGEST = /^(?:sha256:)?[\da-f]{64}$/;
const SPEAKER =
  /^[\s>*#[-]{0,8}(?<who>user|human|assistant|claude|chatgpt|ai)[\]*]{0,2}:|(?:\brole["']? ?: ?["']?|<\|im_start\|>)(?<role>user|assistant)\b/gim;

interface Place {
  key: string | number;
  parent?: Place;
}

const pathOf = (place?: Place): (string | number)[] => (place ? [...pathOf(place.parent), place.key] : []);

/** Each different text in a value, at its first place. A member's comes after its key, which can mark it as a secret. */
function textsIn(whole: unknown) {
  const texts = new Map<string, Place | undefined>();
  function visit(value: unknown, place?: Place) {
    const label = typeof place?.key === "string" ? `${place.key}: ` : "";
    const text = typeof value === "string" ? label + value : label;
    const isDigest = typeof value === "string" && DIGEST.test(value) && /(?:digest|fingerprint): $/i.test(label);
    if (text && !isDigest && !texts.has(text)) texts.set(text, place);
    if (Array.isArray(value)) for (const [key, item] of value.entries()) visit(item, { key, parent: place });
    else if (value && typeof value === "object")
      for (const [key, inner] of Object.entries(value)) visit(inner, { key, parent: place });
  }
  visit(whole);
  return texts;
}

interface Hit {
  label: string;
  start: number;
}

/** One speaker's name may be a heading. A person's and a model's together are a conversation. */
function transcriptIn(text: string): Hit[] {
  const turns = [...text.matchAll(SPEAKER)];
  const isPerson = ({ groups }: RegExpMatchArray) => /^(user|human)$/i.test(groups?.who ?? groups?.role ?? "");
  const reply = turns.find((turn) => !isPerson(turn));
  return reply && turns.some(isPerson) ? [{ label: "chat transcript", start: reply.index + reply[0].length - 1 }] : [];
}

function secretsIn(text: string, rules: ContentRules): Hit[] {
  const credentials = findCredentials(text);
  if (rules === "credentials") return credentials.filter(({ certain }) => certain);
  return [...credentials, ...[...CONTACT_DETECTORS, ...NUMBER_DETECTORS].flatMap((detect) => [...detect(text)])];
}

/** In overlapping parts, since one run of many megabytes would overflow a pattern's stack. */
function hitsIn(text: string, rules: ContentRules): Hit[] {
  let hits = rules === "all" ? transcriptIn(text) : [];
  for (let from = 0; from < text.length && hits.length < MAX_FAULTS; from += PART) {
    const found = secretsIn(text.slice(from, from + PART + OVERLAP), rules).filter(({ start }) => start < PART);
    hits = hits.concat(found.map(({ label, start }) => ({ label, start: from + start })));
  }
  return hits;
}

export function contentFaults(value: unknown, rules: ContentRules, earlier?: unknown): StateFault[] {
  const known = textsIn(earlier);
  const texts = [...textsIn(value)].filter(([text]) => !known.has(text));
  // Scanning once is far quicker than once for each text.
  const hits = hitsIn(texts.map(([text]) => text).join("\n"), rules).sort((a, b) => a.start - b.start);
  let [index, end] = [-1, 0];
  return hits.slice(0, MAX_FAULTS).map(({ label, start }) => {
    while (end <= start) end += (texts[++index]?.[0].length ?? 0) + 1;
    const pointer = redactCredentials(pointerTo(pathOf(texts[index]?.[1]).map((key) => String(key).slice(0, 80))));
    return { pointer, message: `This holds what a state file must not: ${label}.` };
  });
}
