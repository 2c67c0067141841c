import { allOf, detectorOf } from "./credential";
import { isJumbled } from "./placeholders";
import { looksRandom, mayBePassword } from "./shapes";

const SECRET_WORD =
  /(?<![a-z])(?:password|passphrase|passwort|contraseña|mot de passe|secret|token|credentials?|keys?|apikey|pat|salt|pepper|bearer|authenticat[a-z]{1,4}|(?:log|logg[a-z]{2,3}|sign|sign[a-z]{2,3}) in with)(?![a-z])|密码|密钥|令牌|パスワード|トークン|비밀번호|토큰|пароль|токен/gi;
/** These say that what follows is a name or a digest. */
const HARMLESS_WORD =
  /(?<![a-z])(?:commit|sha\d*|md5|digest|hash|checksum|integrity|fingerprint|ids?|uuid|identifier|request|trace|revision|etag|public|publishable|cache|idempotency|page|cursor|session|count|limit|usage|(?:in|at|since|after|by|from)(?!.* (?:is|was) ))(?![a-z])/i;

/** A random string in no known format, shortly after a word for a secret. */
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
      const isCommit = /^[\da-f]{40}$/.test(value) && /\b(?:commit|revision)\b/i.test(before);
      return (
        !isCommit && !isNamedHarmless && !HARMLESS_WORD.test(between) && !/[.!?] /.test(between) && looksRandom(value)
      );
    },
  },
);

const beforeSecretWord = detectorOf(
  "secret value",
  / (?:is|was|as) (?:my|our|the|an?|its) (?:\w{1,12} ){0,2}(?<word>key|token|secret|password)\b(?<=(?<![!#-&*-_a-~])(?<secret>[!#-&*-_a-~]{8,256})[`"']? (?:is|was|as) [\w ]{1,40})/i,
  {
    accepts: (value, { word }) =>
      (/^[\w+/-]{16,}=*$/.test(value) && looksRandom(value)) || (word === "password" && mayBePassword(value)),
  },
);

/** Most vendors' keys are a short prefix and a long random body, which identifies those that no rule lists. */
const withAPrefix = detectorOf(
  "key",
  /[_-](?=[\w-]{28})(?<=(?<![\w+/.%#-])(?=(?<secret>[a-z][a-z\d]{1,11}[_-](?<body>[\w-]{28,512})(?![\w+/(-]|\.\w)))[a-z\d]{2,12}.)(?<=(?<before>[^\n]{0,32}))/,
  {
    accepts: (key, { body = "", before = "" }) =>
      !/(?:id|hash|digest|etag|cursor|nonce|public\w*)(?: is| was)?\W{1,4}[a-z\d]+.$/i.test(before) &&
      /[A-Za-z\d]{16}/.test(body) &&
      looksRandom(key) &&
      (isJumbled(body) ||
        /^(?:live|prod|sk|pat|api|key|secret|token)[_-]/.test(body) ||
        (body.match(/\d[A-Za-z]/g)?.length ?? 0) > 3) &&
      /[A-Z]/.test(body),
  },
);

/** A key that is passed to a client's constructor. */
const givenToAClient = detectorOf(
  "key",
  /\(["'](?<=(?:new [\w.]{1,40}|Client|[Ii]nit|[Aa]uthenticate|[Ll]ogin)..)(?<secret>[\w+/-]{24,256}={0,2})["']/,
  { accepts: (key) => looksRandom(key) && /[A-Z]/.test(key) },
);

export const randomStrings = allOf(afterSecretWord, beforeSecretWord, withAPrefix, givenToAClient);
