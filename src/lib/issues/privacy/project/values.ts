import type { Detector } from "@/lib/platform/credentials/credential";
import { isPlaceholder, looksGenerated } from "@/lib/platform/credentials/placeholders";
import { findCredentials } from "@/lib/platform/credentials/scan";
import { isUncommon } from "@/lib/platform/personal-data/common-words";
import { isCoined } from "@/lib/platform/personal-data/dictionary";
import type { PrivacyFinding } from "@/lib/platform/personal-data/finding";
import { wordsOf } from "@/lib/platform/personal-data/words";
import { isKnownHost } from "./hosts";

type Value = Pick<PrivacyFinding, "kind" | "label"> & { value: string };

const SECRET = { kind: "credential", label: "secret from a private file of your project" } as const;
const SETTING = { kind: "setting", label: "value from an .env file" } as const;
const MIN_LENGTH = 6;

/** Numbers, sizes, versions, locales, time zones, regions, model names and system paths. */
const ORDINARY =
  /^(?:[\d.:,]{1,9}[a-z]{0,3}|v?\d+(?:\.\d+)+|127\.0\.0\.1\S*|[a-z]{2}[_-][A-Z]{2}\S*|[A-Z][a-z]+\/[A-Z]\w+|[a-z]{2,9}-(?:north|south|east|west|central)\S*|(?:claude|gpt|gemini|llama|text-embedding)-\S+|\/(?:usr|tmp|var\/(?:log|run|tmp)|bin|dev)\b\S*|--\S+)$/;

function isDistinctive(value: string): boolean {
  if (value.length < MIN_LENGTH || ORDINARY.test(value) || isPlaceholder(value)) return false;
  const host = /^(?:[a-z+]+:\/\/)?(?:[^@/\s]*@)?([\w.-]+)(?::\d+)?(?:\/\w{0,12}){0,2}$/.exec(value)?.[1];
  if (host && isKnownHost(host)) return false;
  if (value.length >= 8 && looksGenerated(value) && !/^[a-z]+[-_]?\d{1,4}$/i.test(value)) return true;
  const words = wordsOf(value);
  return words.length > 1 ? words.some(isUncommon) || /\d{5}/.test(value) : /^\d+$/.test(value) || words.some(isCoined);
}

/** The secrets in a file that git does not track. */
export const secretsOf = (text: string): Value[] =>
  findCredentials(text).map(({ start, end }) => ({ ...SECRET, value: text.slice(start, end) }));

/** What an .env file holds that other projects' do not. */
export const valuesOf = (variables: Record<string, string | undefined>): Value[] =>
  Object.entries(variables).flatMap(([name, value = ""]) => [
    ...secretsOf(`${name.toUpperCase()}='${value}'`).filter((secret) => isDistinctive(secret.value)),
    ...(isDistinctive(value) ? [{ ...SETTING, value }] : []),
  ]);

export const valueDetector = (values: Value[]): Detector<PrivacyFinding> =>
  function* (text) {
    for (const { value, ...facts } of values) {
      if (value.length < MIN_LENGTH) continue;
      for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length)) {
        yield { ...facts, start, end: start + value.length };
      }
    }
  };
