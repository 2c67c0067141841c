// Takes vendors' tokens and private keys out of what is about to be stored. A marker stands in each one's place.
import { digestOfText } from "../digest";
import { mapStrings } from "../text/map-strings";
import type { Credential } from "./credential";
import { findCredentials } from "./scan";

const MARKER = /\[REDACTED ([\w ]{1,80}) #[\da-f]{8}\]/g;
/** No format is shorter, so most keys and labels need no scan. */
const MIN_LENGTH = 16;
/** One word that a shell takes as it is. */
const PLAIN_TOKEN = /^[\w+/=.:~-]+$/;
const OPAQUE_LABEL = /^(?:encoded |disguised |private key)/;

/**
 * The digest distinguishes texts that differ only in their credentials. The credentials are too random to be guessed
 * from it.
 */
function markerFor(secret: string, label: string) {
  const name = PLAIN_TOKEN.test(secret) || OPAQUE_LABEL.test(label) ? label : `disguised ${label}`;
  return `[REDACTED ${name} #${digestOfText(secret).slice(0, 8)}]`;
}

function removeFromText(text: string): string {
  if (text.length < MIN_LENGTH) return text;
  let [kept, from] = ["", 0];
  for (const { start, end, label } of findCredentials(text).filter(({ certain }) => certain)) {
    kept += text.slice(from, start) + markerFor(text.slice(start, end), label);
    from = end;
  }
  return kept + text.slice(from);
}

/** For a text, or any JSON value. What only looks like a credential stays. */
export const removeCredentials = <Value>(value: Value): Value => mapStrings(value, removeFromText);

/** Whether the marker with this label may stand for more than one plain token, such as further commands. */
export const isOpaque = (label: string) => OPAQUE_LABEL.test(label);

/** Like `findCredentials`, with the markers of those that were removed. */
export function findCredentialsAndMarkers(text: string): Credential[] {
  const markers = Array.from(text.matchAll(MARKER), ({ 0: marker, 1: label = "", index: start }) => ({
    label,
    start,
    end: start + marker.length,
    certain: true,
    removed: true,
  }));
  // Blanked, a marker is not taken for the value of a secret's name.
  const blanked = text.replace(MARKER, (marker) => "*".repeat(marker.length));
  const found: Credential[] = [];
  for (const each of [...markers, ...findCredentials(blanked)].sort((a, b) => a.start - b.start)) {
    const last = found.at(-1);
    if (!last || last.end <= each.start) found.push(each);
    else if (each.certain) found.push({ ...each, start: last.end, end: Math.max(last.end, each.end) });
  }
  return found;
}
