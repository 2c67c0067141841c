import type { Detector } from "@/lib/platform/credentials/credential";
import type { PrivacyFinding } from "@/lib/platform/personal-data/finding";

const NAME = /[A-Za-z][\w.-]{2,62}\w/g;

/** Once a user or machine name is found by its context, its other occurrences are reported too. */
export const withRepeats = (detect: Detector<PrivacyFinding>): Detector<PrivacyFinding> =>
  function* (text) {
    const named = new Map<string, PrivacyFinding>();
    for (const found of detect(text)) {
      yield found;
      const isName = (found.kind === "user" || found.kind === "host") && found.end - found.start >= 4;
      if (isName) named.set(text.slice(found.start, found.end), found);
    }
    if (named.size === 0) return;
    let end = 0;
    // Much quicker than `matchAll`, which makes an object of every word.
    for (const name of text.match(NAME) ?? []) {
      const start = text.indexOf(name, end);
      end = start + name.length;
      const known = named.get(name);
      if (known) yield { ...known, start, end };
    }
  };
