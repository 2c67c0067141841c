import type { Credential } from "./credential";
import { isPlaceholder, looksGenerated } from "./placeholders";
import { isScrambled, looksRandom, withoutTrail } from "./shapes";

/** How a secret's name ends. It comes first in the pattern, since most text holds none of these. */
const NAME_END =
  /(?:pass(?:word|wd|phrase|code)?|pwd?|secret|token|key(?:_base)?|credentials?|auth|sig(?:nature)?|cookie|salt|pepper|pin|session(?:_?id)?|sid)(?:[_-]?(?:\d{1,2}|value|prod|production|live|b64|base64))?/;
const SEPARATOR = /(?:\\?["'`]\]?|\*\*)?[ \t]{0,32}(?:(?::[ \t]?(?:string|str)[ \t]?)?=>?|:=?|>)(?:\*\*)?[ \t]{0,32}/;
const INTRODUCTION = new RegExp(`(${NAME_END.source})(${SEPARATOR.source}|[ \\t]{1,8})(?=\\S)`, "gi");
const VALUE =
  /\\"([^"\\\n]{1,4096})\\"|"((?:[^"\\\n]|\\.){1,4096})"|'([^'\n]{1,4096})'|`([^`\n]{1,4096})`|((?:(?![;&]\w{1,40}=)[^\s"'`<]){1,16384})/dy;
const QUERY_VALUE = /([^\s"'`<&#)]+)/dy;

const PASSWORD = /(?:^|_)(?:pass|pwd?)$|pass(?:word|wd|phrase|code)$/;
const SECRET =
  /(?:secret|token|credentials?|key_base)$|(?:api|access|account|app|auth|client|deploy|encryption|hmac|jwt|licen[cs]e|master|private|secret|service|session|shared|sign|signing|subscription|admin|write)_?key$/;
/** These name many harmless things too, so only a long random value counts. */
const PERHAPS_SECRET = /(?:^|_)(?:auth|sig|signature|cookie|sid|salt|pepper)$|^(?:php|j)?sess(?:ion)?id$/;
const HARMLESS_NAME =
  /(?:^|_)(?:page|next|continuation|cancel|cancellation|progress|sync|design|color|max|eos|bos|pad|public|publishable|cache|idempotency|primary|foreign|sort|partition)_(?:token|key)$|^old_?pwd$/;

const CODE = /^[\w$.?!]{1,200}[([]|^[A-Za-z_$][\w$]{0,60}(?:[?!]?\.[A-Za-z_$][\w$]{0,60}){1,8}!?$/;
const PLACE = /^(?:~|\.{1,2})\/|^\/[a-z.]{2,12}\/[\w./-]*$|^[a-z]{2,10}:\/\/|^[A-Z]:\\|^arn:/;
const VARIABLE = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+){1,12}$/;
const WORDS = /^(?:[A-Za-z][a-z]{1,20}\d{0,3}[-_/:]?){1,12}$/;

/** A long key may have dots in it, as a property's path does. */
const isCode = (value: string) =>
  /^[-=]|^[a-z][A-Za-z_.]{1,200}[([]/.test(value) ||
  (CODE.test(value) &&
    !(value.length > 24 && looksGenerated(value)) &&
    !/\.(?=[a-z]*\d+[a-z])[a-z\d]{14,}$/.test(value));

/** The whole name that ends at `end`, as it was written. */
function nameBefore(text: string, end: number): string {
  let start = end;
  while (start > 0 && end - start < 80 && /[\w.-]/.test(text.charAt(start - 1))) start--;
  const spelledOut = /\b(?:api|access|secret|license) $/i.exec(text.slice(Math.max(0, start - 9), start))?.[0] ?? "";
  return spelledOut + text.slice(start, end);
}

const inSnakeCase = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/[. -]/g, "_")
    .toLowerCase()
    .replace(/_?(?:\d+|value|prod|production|live|b64|base64)$/, "");

/** `isLiteral`: the value is quoted or set as in a shell, and so cannot be an identifier or the start of a sentence. */
function isSecret(written: string, value: string, isLiteral: boolean): boolean {
  const name = inSnakeCase(written);
  const isFolder = name === "pwd" && /[/\\]/.test(value);
  if (isFolder || HARMLESS_NAME.test(name) || isPlaceholder(value) || PLACE.test(value) || VARIABLE.test(value))
    return false;
  const isWords = value.length < 40 && WORDS.test(value) && !(value.length >= 20 && looksRandom(value));
  const isRandom = looksGenerated(value) && !/\s/.test(value) && !isWords;
  if (PASSWORD.test(name)) {
    if (/\s/.test(value))
      return (
        /passphrase/.test(name) ||
        written === written.toUpperCase() ||
        value.split(" ").filter(looksGenerated).length > 1
      );
    return (
      value.length >= 6 &&
      (isLiteral
        ? /^[!-~]|\d/.test(value)
        : /\d|\w[!@#$%^&*+].|^(?:\w{3,}-){2,}\w{3,}$/.test(value) || isScrambled(value))
    );
  }
  if (/(?:^|_)pin$/.test(name)) return isLiteral && /^\d{4,8}$/.test(value) && !/gpio|led/.test(name);
  const isVariable = written === written.toUpperCase() && written.includes("_");
  const holdsOnlySecrets = isVariable || /(?:jwt|client|session|signing|webhook|cookie)_secret$/.test(name);
  if (SECRET.test(name)) return value.length >= 8 && (isRandom || (isLiteral && holdsOnlySecrets && !/\s/.test(value)));
  return (PERHAPS_SECRET.test(name) || (isVariable && name.endsWith("_key"))) && value.length >= 16 && isRandom;
}

/** Values given to a secret-sounding name: in a shell, code, JSON, YAML, XML, a query string or a command's option. */
export function* assignments(text: string): Iterable<Credential> {
  let readTo = 0;
  for (const { 0: introduction, 1: ending = "", 2: separator = "", index } of text.matchAll(INTRODUCTION)) {
    const name = nameBefore(text, index + ending.length);
    const before = text.charAt(index + ending.length - name.length - 1);
    const isOption = name.startsWith("--");
    const isSpaced = separator.trim() === "";
    if ((isSpaced && !isOption) || (separator.trim() === ">" && before !== "<") || index < readTo) continue;

    const pattern = before === "?" || before === "&" ? QUERY_VALUE : VALUE;
    pattern.lastIndex = index + introduction.length;
    const [, ...alternatives] = pattern.exec(text)?.indices ?? [];
    const [start, wholeEnd] = alternatives.find(Boolean) ?? [0, 0];
    const isQuoted = !alternatives.at(-1);
    const whole = text.slice(start, wholeEnd);
    const value = isQuoted ? whole : withoutTrail(whole);
    // A short value may hold a further assignment. Reading a long one again for each would be quadratic.
    if (whole.length > 128) readTo = wholeEnd;

    const isShell = (separator === "=" && name === name.toUpperCase()) || (isOption && !isSpaced);
    if (!isQuoted && isCode(value) && !(isShell && /^\w+\(\w*(?:\)\w|$)/.test(value))) continue;
    // Long and in small letters, with nothing after it: neither an identifier nor a sentence.
    const isWholeLine = /^[a-z][a-z-]{11,}$/.test(whole) && /^[\r\n]?$/.test(text.charAt(wholeEnd));
    if (isSecret(name, value, isQuoted || isShell || isWholeLine)) {
      const label = PASSWORD.test(inSnakeCase(name)) ? "password" : "secret value";
      yield { label, start, end: start + value.length, certain: false };
    }
  }
}
