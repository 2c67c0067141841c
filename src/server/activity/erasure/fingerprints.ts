// Recognises an erased text without keeping it. A fingerprint is keyed with the server's secret, and never leaves the server.
import { createHmac } from "node:crypto";
import { groupBy } from "@/lib/platform/group";
import { keyFor } from "@/server/platform/seal";

export interface Fingerprint {
  length: number;
  /** A rolling hash, which rules out nearly every passage at little cost. */
  hint: number;
  digest: string;
}

function hashersFor(secret: string) {
  const base = keyFor(secret, "erased-text-hint").readInt32BE() | 1;
  const key = keyFor(secret, "erased-text");

  /** Calls `visit` with the hint of each passage of this length. */
  function roll(text: string, length: number, visit: (hint: number, start: number) => void) {
    let [hash, leaving] = [0, 1];
    for (let at = 0; at < text.length; at++) {
      hash = (Math.imul(hash, base) + text.charCodeAt(at)) | 0;
      if (at < length) leaving = Math.imul(leaving, base);
      else hash = (hash - Math.imul(text.charCodeAt(at - length), leaving)) | 0;
      // The low bits would reveal something about the text even without the key.
      if (at >= length - 1) visit(hash >>> 12, at - length + 1);
    }
  }
  return { roll, digestOf: (text: string) => createHmac("sha256", key).update(text).digest("hex") };
}

export function fingerprintsOf(secret: string, texts: string[]): Fingerprint[] {
  const { roll, digestOf } = hashersFor(secret);
  const fingerprints: Fingerprint[] = [];
  for (const text of texts)
    roll(text, text.length, (hint) => fingerprints.push({ length: text.length, hint, digest: digestOf(text) }));
  return fingerprints;
}

/** The passages of the texts that have one of the fingerprints. */
export function passagesWith(secret: string, fingerprints: Fingerprint[], texts: string[]): string[] {
  const { roll, digestOf } = hashersFor(secret);
  const found = new Set<string>();
  for (const [length, alike] of groupBy(fingerprints, ({ length }) => length)) {
    const hints = new Set(alike.map(({ hint }) => hint));
    const digests = new Set(alike.map(({ digest }) => digest));
    for (const text of texts) {
      roll(text, length, (hint, start) => {
        if (!hints.has(hint)) return;
        const passage = text.slice(start, start + length);
        if (digests.has(digestOf(passage))) found.add(passage);
      });
    }
  }
  return [...found];
}
