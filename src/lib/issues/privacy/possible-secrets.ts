// Two broad fallbacks for the credential rules. They have more false positives, so only the privacy review uses them,
// and a person can keep what they find.
import { allOf, runOf, type Span } from "@/lib/platform/credentials/credential";
import { PASSWORD_WORDS } from "@/lib/platform/credentials/introduced";
import { isPlaceholder } from "@/lib/platform/credentials/placeholders";
import { KNOWN_ID_PREFIX, looksRandom, mayBePassword, withoutTrail } from "@/lib/platform/credentials/shapes";
import type { PrivacyFinding } from "@/lib/platform/personal-data/finding";

/** How far a word can be from the value that it describes. */
const REACH = 80;

const CUE = new RegExp(
  `(?<![a-z])(?:(?<password>${PASSWORD_WORDS}|pass|pwd?|secret|cred(?:ential)?|auth|(?:log|sign)(?:g?ed)?[ -]?in)|(?<key>session (?:key|token)|token|(?:api)?key|bearer|cookie|seed|licen[cs]e|密钥|令牌)|(?<name>commit|rev(?:ision)?|sha\\d*|md5|digest|hash|checksum|integrity|fingerprint|etag|trace\\w*|(?:uu|gu|ul)?id|identifier|session|(?:request|task|run|job|build|review|event|message|record|container|image)(?=\\W{1,3}$)|cache|cursor|page|nonce|public|publishable|idempotency|ssh-\\w+|version|branch))s?(?![a-z])(?: keys?\\b| tokens?\\b)?`,
  "gi",
);
type Cue = "password" | "key" | "name";

/** The kinds of word in a part of a sentence, in order. */
const cuesIn = (words: string) =>
  Array.from(
    words.replace(/([a-z])([A-Z])/g, "$1 $2").matchAll(CUE),
    ({ groups }): Cue => (groups?.password ? "password" : groups?.key ? "key" : "name"),
  );

/** A line that ends in a colon goes on in the next, or in the code block below it. */
const SENTENCE_END = /[.?] |(?<!\d)! |。| \| (?=[a-z]{2,8} )|(?<![:：\s]|```\w{0,10})\s{0,4}\n/;

const DIGEST = /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{128})$/;

/** What the value's sentence says it is: by the last cue word before it, or else by the first after it. */
function cueFor(text: string, { start, end }: Span): Cue | undefined {
  const before = text.slice(Math.max(0, start - REACH), start).split(SENTENCE_END);
  const after = text.slice(end, end + REACH / 2).split(SENTENCE_END);
  const cues = [...cuesIn(before.at(-1) ?? "").reverse(), ...cuesIn(after[0] ?? "")];
  // Two spaces and a file's name follow a checksum in a listing.
  return DIGEST.test(text.slice(start, end)) && (cues.includes("name") || /^ [ *]\S/.test(after[0] ?? ""))
    ? "name"
    : cues[0];
}

const UUID = /^(?:[a-z]{1,12}[_-])?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** A commit, a SHA-256 digest, a ULID and a CUID: harmless unless the sentence says otherwise. */
const COMMON_ID = /^(?:[a-z]{1,12}[_-])?(?:[\da-f]{40}|[\da-f]{64}|0[\dA-Z]{25}|c[a-z\d]{24})$/;
const SERIAL = /^(?=.*\d)(?=.*[A-Z])[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){3,}$/;
/** Embedded files, certificates, and the folders whose names programs draw at random. */
const HARMLESS_PLACE = /(?:;base64,|(?:CERTIFICATE|PUBLIC KEY)-----\s{1,4}|SHA256:)$/;
const HARMLESS_PATH = /(?:^|\/)(?:te?mp|folders|store|cache|node_modules|_next|assets|static|dist|chunks|_npx)\//i;

const WORDS = /^(?:[A-Z]?[a-z]{2,}\d{0,4}(?:[A-Z][a-z]+\d{0,4})*|[A-Z]{2,}\d{0,4}|\d+)$/;

/** Paths and identifiers fall into words at their separators. A key has few words, or a long piece that is none. */
function isRandom(value: string): boolean {
  const others = value.split(/[-_/+=]/).filter((piece) => !WORDS.test(piece));
  const inWords = value.replace(/[-_/+=]/g, "").length - others.join("").length;
  if (inWords < value.length / 3 && looksRandom(value)) return true;
  return !KNOWN_ID_PREFIX.test(value) && others.some((piece) => piece.length >= 20 && looksRandom(piece));
}

const RUN = new RegExp(
  String.raw`${runOf("\\w+/-", 16)}(?:(?:\r?\n(?<=[\w+/]{60}\r?\n)[\w+/]+(?=[=\r\n]|$))+)?={0,2}`,
  "g",
);

function* randomStrings(text: string): Iterable<PrivacyFinding> {
  for (const { 0: run, index: start } of text.matchAll(RUN)) {
    const span = { start, end: start + run.length };
    const isId = UUID.test(run) || COMMON_ID.test(run);
    if (!(isId || SERIAL.test(run) || isRandom(run)) || isPlaceholder(run)) continue;
    if (HARMLESS_PLACE.test(text.slice(Math.max(0, start - 24), start)) || HARMLESS_PATH.test(run)) continue;
    if (/^\.[a-z]{1,4}\b|^\(/.test(text.slice(span.end, span.end + 6))) continue;
    const cue = cueFor(text, span);
    const holdsId = isId || run.split("/").some((piece) => COMMON_ID.test(piece) || UUID.test(piece));
    if (cue === "name" || (!cue && (holdsId || run.length < 20))) continue;
    yield { kind: "secret", label: "random string that may be a key", ...span };
  }
}

/** What stands between spaces, quotes or the signs of any syntax. A call or a name keeps its sign, and so is no password. */
const ODD_WORD = /(?<![\w!#-&*+./?@^~-])(?=[a-z._/-]*[\dA-Z!#-&*@^])[\w!#-&*+./?@^~-]{8,}[(=]?/g;
/** A date, a package's version, a scope, bold text, and escapes, which are read again without them. */
const NO_PASSWORD = /^\d{4}-\d\d|@v?\d+(?:\.|$)|^@|^\W*\w+\*\*$|%[2-7][\dA-F]/;

const isOdd = (value: string) =>
  value.length <= 64 &&
  /[\d!#-&*@^]|[A-Z]{2}/.test(value) &&
  mayBePassword(value) &&
  !NO_PASSWORD.test(value) &&
  !UUID.test(value) &&
  !(value.length >= 20 && WORDS.test(value));

function* oddWords(text: string): Iterable<PrivacyFinding> {
  for (const { 0: word, index: start } of text.matchAll(ODD_WORD)) {
    const value = withoutTrail(word);
    if (!isOdd(value)) continue;
    const span = { start, end: start + value.length };
    const cue = cueFor(text, span);
    if (cue === "password" || (cue === "key" && !/[_.-]/.test(value)))
      yield { kind: "secret", label: "value that may be a password", ...span };
  }
}

export const possibleSecrets = allOf(randomStrings, oddWords);
