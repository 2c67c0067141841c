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
import { withRepeats } from "./personal/repeats";
import { possibleSecrets } from "./possible-secrets";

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
