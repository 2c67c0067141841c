import { allOf, type Detector } from "../credentials/credential";
import { throughEncodings, throughEscapes } from "../credentials/disguises";
import { findCredentials } from "../credentials/scan";
import { type PrivacyFinding, tidy } from "./finding";
import { longLogs } from "./logs";
import { CONTACT_DETECTORS } from "./personal/contacts";
import { MACHINE_DETECTORS } from "./personal/machines";
import { mentions } from "./personal/mentions";
import { NETWORK_DETECTORS } from "./personal/networks";
import { withRepeats } from "./personal/repeats";

/** What an escape or an encoding hides from a reader is published all the same. */
export function inAnyDisguise(detect: Detector<PrivacyFinding>) {
  const encoded = allOf(detect, throughEncodings(detect));
  return allOf(encoded, throughEscapes(encoded));
}

const personalDetails = withRepeats(
  inAnyDisguise(allOf(...CONTACT_DETECTORS, ...MACHINE_DETECTORS, ...NETWORK_DETECTORS)),
);

export const credentialsIn = (text: string): PrivacyFinding[] =>
  findCredentials(text).map(({ label, start, end }) => ({ kind: "credential", label, start, end }));

/** The general checks, on the raw text. `fromProject` is what a checkout found in the same text. */
export const reviewText = (text: string, fromProject: PrivacyFinding[] = []): PrivacyFinding[] =>
  tidy([...credentialsIn(text), ...personalDetails(text), ...mentions(text), ...longLogs(text), ...fromProject]);
