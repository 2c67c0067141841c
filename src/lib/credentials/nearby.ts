import { allOf, detectorOf } from "./credential";
import { isJumbled, isPlaceholder, looksMadeUp } from "./placeholders";

const SECRET_WORD =
  /(?<![a-z])(?:password|passphrase|passwort|contraseña|mot de passe|secret|token|credentials?|keys?|apikey|pat|salt|pepper|bearer|authenticat[a-z]{1,4}|(?:log|logg[a-z]{2,3}|sign|sign[a-z]{2,3}) in with)(?![a-z])|密码|密钥|令牌|パスワード|トークン|비밀번호|토큰|пароль|токен/gi;
/** These say that what follows is a name or a digest. */
const HARMLESS_WORD =
  /(?<![a-z])(?:commit|sha\d*|md5|digest|hash|checksum|integrity|fingerprint|ids?|uuid|identifier|request|trace|revision|etag|public|publishable|cache|idempotency|page|cursor|session|count|limit|usage|in|at|since|after|by|from)(?![a-z])/i;
const ANOTHERS_ID = /^(?:sha\d+-|(?:msg|req|toolu|call|pk|cus|price|evt|user|org|run|file|chatcmpl)[_-]|AAAA[BCE])/;

/** Drawn at random: hexadecimal, or letters of both cases and digits that do not fall into words. */
function isRandom(value: string): boolean {
  if (looksMadeUp(value) || isPlaceholder(value) || ANOTHERS_ID.test(value)) return false;
  if (/^(?:[a-z]{2,8}[_-])?[\da-f]{32,128}$/.test(value)) return true;
  if (value.length < 20 && !/\d/.test(value)) return false;
  const inWords = (value.match(/[A-Z]?[a-z]{4,}|[A-Z]{5,}|\d{5,}/g) ?? []).join("").length;
  return /[a-z]/.test(value) && /[A-Z]/.test(value) && (inWords < value.length * 0.6 || isJumbled(value));
}

function isEncodedProse(value: string): boolean {
  const opening = /^[A-Za-z\d+/]{20}/.exec(value)?.[0];
  return opening !== undefined && /^(?=.*[ {])[ -~\n]*$/.test(atob(opening));
}

/** A random string in no known format, in a line that has just spoken of a secret. */
const afterSecretWord = detectorOf(
  "secret value",
  /(?<![\w+/.%-])(?=[\w+/-]{16})(?<=(?<before>[^\n]{0,60}(?::\**\s{1,4}(?:```\w{0,10}\s{1,2})?)?))(?<secret>[\w+/-]{16,}={0,2})(?![\w(]|\.\w)/,
  {
    accepts(value, { before = "" }) {
      const spoken = before.replace(/([a-z])([A-Z])/g, "$1 $2");
      const word = [...spoken.matchAll(SECRET_WORD)].at(-1);
      if (!word) return false;
      const lead = /\w*\W?$/.exec(spoken.slice(0, word.index))?.[0] ?? "";
      const between = spoken.slice(word.index + word[0].length);
      const isNamedHarmless = /public|publishable|cache|idempotency|page|ssh|host/i.test(lead);
      return (
        !isNamedHarmless &&
        !HARMLESS_WORD.test(between) &&
        !/[.!?] /.test(between) &&
        isRandom(value) &&
        !isEncodedProse(value)
      );
    },
  },
);

const beforeSecretWord = detectorOf(
  "secret value",
  / (?:is|was|as) (?:my|our|the|an?|its) (?:\w{1,12} ){0,2}(?:key|token|secret|password)\b(?<=(?<![\w+/-])(?<secret>[\w+/-]{16,256}={0,2})[`"']? (?:is|was|as) [\w ]{1,40})/i,
  { accepts: (value) => isRandom(value) && !isEncodedProse(value) },
);

export const randomNearSecretWord = allOf(afterSecretWord, beforeSecretWord);
