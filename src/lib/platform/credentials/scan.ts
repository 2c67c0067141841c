import { assignments } from "./assignments";
import { allOf, type Credential, runOf } from "./credential";
import { onlyWithin, throughBreaks, throughEncodings, throughEscapes } from "./disguises";
import { FORMAT_DETECTORS, privateKeys } from "./formats";
import { introducedValues } from "./introduced";
import { randomStrings } from "./nearby";
import { looksMadeUp } from "./placeholders";
import { PLACE_DETECTORS } from "./places";
import { SECRETLINT_DETECTORS } from "./secretlint";
import { inSecretStructures } from "./structures";

const LONG_WORD = new RegExp(runOf("!-~", 16), "g");

const byFormat = allOf(...SECRETLINT_DETECTORS, ...FORMAT_DETECTORS);
const everyRule = allOf(
  onlyWithin(LONG_WORD, byFormat),
  privateKeys,
  throughBreaks(byFormat),
  ...PLACE_DETECTORS,
  assignments,
  introducedValues,
  inSecretStructures,
  randomStrings,
);

function* asWritten(text: string): Iterable<Credential> {
  for (const found of everyRule(text)) {
    yield { ...found, certain: found.certain && !looksMadeUp(text.slice(found.start, found.end)) };
  }
}

const encodedOnce = allOf(asWritten, throughEncodings(asWritten));
const encodedTwice = allOf(asWritten, throughEncodings(encodedOnce));
const throughAnyEncoding = allOf(encodedTwice, throughEscapes(encodedTwice));

/** Every credential in the text, in order and without overlaps. Nothing in the text can switch a rule off. */
export function findCredentials(text: string): Credential[] {
  const merged: Credential[] = [];
  for (const found of [...throughAnyEncoding(text)].sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || last.end <= found.start) {
      merged.push(found);
      continue;
    }
    last.end = Math.max(last.end, found.end);
    if (found.certain && !last.certain) Object.assign(last, { label: found.label, certain: true });
  }
  return merged;
}

/** Line breaks stay, so that line numbers still hold. */
export function redactCredentials(text: string, credentials = findCredentials(text)): string {
  let from = 0;
  const parts = credentials.map(({ start, end }) => {
    const part = `${text.slice(from, start)}[REDACTED]${text.slice(start, end).replace(/[^\n]+/g, "")}`;
    from = end;
    return part;
  });
  return parts.join("") + text.slice(from);
}
