import type { Detector } from "@/lib/platform/credentials/credential";
import { groupBy } from "@/lib/platform/group";
import { isUncommon } from "@/lib/platform/personal-data/common-words";
import { isCoined } from "@/lib/platform/personal-data/dictionary";
import type { PrivacyFinding } from "@/lib/platform/personal-data/finding";
import { isSomeone } from "@/lib/platform/personal-data/stock";
import { WORD, wordsOf } from "@/lib/platform/personal-data/words";

export interface ProjectNames {
  /** The names of the repository, its owners and its packages. */
  projects: string[];
  /** Each remote's `owner/name`. */
  remotes: string[];
  people: string[];
  logins: string[];
  machines: string[];
  branches: string[];
}

/** How a name must be written to count. */
type Strictness = "anyhow" | "joined" | "coined" | "proper" | "coined and capital";

interface Entry extends Pick<PrivacyFinding, "kind" | "label"> {
  /** Its letters and digits, in lower case. */
  key: string;
  strictness: Strictness;
}

const MAX_NAME_LENGTH = 16;
const BETWEEN_WORDS = /^[\s._/,+'’*-]{0,3}$/;
const keyOf = (words: string[]) => words.join("").normalize("NFKD").replace(/\p{M}/gu, "");

function* spellingsOf(name: string, several: Strictness, each: Strictness | null): Iterable<[string[], Strictness]> {
  const words = wordsOf(name);
  if (!words.some(isUncommon)) return;
  yield [words, words.length > 1 ? several : each === "coined" ? "proper" : "coined"];
  if (!each || words.length === 1) return;
  for (const [at, word] of words.entries()) {
    yield [[word], each];
    // People shorten a long name to the words that matter.
    const pair = words.slice(at, at + 2);
    if (pair.length === 2 && pair.every(isUncommon)) yield [pair, several];
  }
}

function entriesOf({ projects, remotes, people, logins, machines, branches }: ProjectNames): Entry[] {
  const entries = (
    kind: Entry["kind"],
    label: string,
    names: string[],
    several: Strictness,
    each: Strictness | null = null,
  ) =>
    names.flatMap((name) =>
      Array.from(spellingsOf(name, several, each), ([words, strictness]) => ({
        kind,
        label,
        key: keyOf(words),
        strictness,
      })),
    );
  const fullNames = people.filter(isSomeone);
  const reversed = fullNames.map((name) => name.split(" ").reverse().join(" "));
  const lastParts = branches.map((branch) => branch.replace(/^.*\//, "")).filter((part) => wordsOf(part).length > 2);
  return [
    ...entries("project", "repository's owner and name", remotes, "joined"),
    ...entries("project", "name of your project or organisation", projects, "anyhow", "coined"),
    ...entries("person", "committer's name", fullNames, "anyhow", "coined and capital"),
    ...entries("person", "committer's name", reversed, "anyhow"),
    ...entries("user", "user name", logins.filter(isSomeone), "joined"),
    ...entries("host", "machine name", machines.filter(isSomeone), "joined"),
    ...entries("branch", "branch name", [...branches, ...lastParts], "joined"),
  ];
}

/** A name that is also an ordinary word counts only where it is used as a name: in a path, or called a project. */
const isUsedAsName = (before: string, after: string) =>
  /\b(?:repo(?:sitory)?|project|org(?:ani[sz]ation)?|company)(?: is| called| named|:)? [`"']?$|(?:~|\/(?:home|Users)\/[^/\s]+)(?:\/[\w.-]+)?\/$|@$/i.test(
    before,
  ) || /^(?:[`"']? (?:repo(?:sitory)?|monorepo|codebase|org(?:ani[sz]ation)?)\b|\.git\b)/i.test(after);

/** Finds names however they are spelled: as words, in camel case, in capitals or run together. */
export function nameDetector(names: ProjectNames): Detector<PrivacyFinding> {
  const byKey = groupBy(entriesOf(names), ({ key }) => key);
  const beginnings = new Set(
    [...byKey.keys()].flatMap((key) => Array.from(key.slice(0, 200), (_, at) => key.slice(0, at + 1))),
  );
  const coined = new Map<string, boolean>();
  const isCoinedOnce = (key: string) => coined.get(key) ?? coined.set(key, isCoined(key)).get(key) === true;

  function counts({ key, strictness }: Entry, text: string, start: number, end: number): boolean {
    const written = text.slice(start, end);
    if (strictness === "anyhow") return true;
    if (/\s/.test(written)) return false;
    if (strictness === "joined") return true;
    if (strictness === "coined and capital") return /^\p{Lu}/u.test(written) && isCoinedOnce(key);
    const isName =
      strictness === "proper" && isUsedAsName(text.slice(Math.max(0, start - 80), start), text.slice(end, end + 20));
    return isName || isCoinedOnce(key);
  }

  return function* (text) {
    const words = Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
      key: /^[\w]+$/.test(word) ? word.toLowerCase() : keyOf([word.toLowerCase()]),
      start: index,
      end: index + word.length,
    }));
    for (const [first, { start }] of words.entries()) {
      let key = "";
      let end = start;
      for (let at = first; at < first + MAX_NAME_LENGTH; at++) {
        const word = words[at];
        if (!word || !beginnings.has(key + word.key) || !BETWEEN_WORDS.test(text.slice(end, word.start))) break;
        key += word.key;
        end = word.end;
        const entry = byKey.get(key)?.find((candidate) => counts(candidate, text, start, word.end));
        if (entry) yield { kind: entry.kind, label: entry.label, start, end };
      }
    }
  };
}
