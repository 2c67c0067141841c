import { allOf, type Detector } from "@/lib/platform/credentials/credential";
import { onlyWithin, throughEncodings, throughEscapes } from "@/lib/platform/credentials/disguises";
import { findCredentials } from "@/lib/platform/credentials/scan";
import { CONTACT_DETECTORS } from "@/lib/platform/personal-data/contacts";
import { type PrivacyFinding, tidy } from "@/lib/platform/personal-data/finding";
import { NUMBER_DETECTORS } from "@/lib/platform/personal-data/numbers";
import { longLogs } from "./logs";
import { MACHINE_DETECTORS } from "./personal/machines";
import { mentions } from "./personal/mentions";
import { NAME_DETECTORS } from "./personal/names";
import { ADDRESS_DETECTORS, HOST_DETECTORS } from "./personal/networks";
import { possibleSecrets } from "./possible-secrets";

const NAME = /[A-Za-z][\w.-]{2,62}\w/g;

/** Once a user or machine name is found by its context, its other occurrences are reported too. */
const withRepeats = (detect: Detector<PrivacyFinding>): Detector<PrivacyFinding> =>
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

/** Escaped or encoded text is published too, so it is checked as well. */
export function throughAnyEncoding(detect: Detector<PrivacyFinding>) {
  const encoded = allOf(detect, throughEncodings(detect));
  return allOf(encoded, throughEscapes(encoded));
}

const LINE_WITH_A_DIGIT = /^(?=.*\d).+/gm;
const numbers = onlyWithin(LINE_WITH_A_DIGIT, allOf(...NUMBER_DETECTORS, ...ADDRESS_DETECTORS));

const keepableDetails = withRepeats(
  throughAnyEncoding(
    allOf(...CONTACT_DETECTORS, ...NAME_DETECTORS, ...MACHINE_DETECTORS, ...HOST_DETECTORS, numbers, possibleSecrets),
  ),
);

export const credentialsIn = (text: string): PrivacyFinding[] =>
  findCredentials(text).map(({ label, start, end }) => ({ kind: "credential", label, start, end }));

/** The general checks, on the raw text. `fromProject` is what a checkout found in the same text. */
export const reviewText = (text: string, fromProject: PrivacyFinding[] = []): PrivacyFinding[] =>
  tidy([...credentialsIn(text), ...keepableDetails(text), ...mentions(text), ...longLogs(text), ...fromProject]);
