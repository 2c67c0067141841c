import type { Credential } from "./credential";
import { looksRandom, mayBePassword, withoutTrail } from "./shapes";

export const PASSWORD_WORDS =
  "pass(?:word|wd|phrase|code|wort)|kennwort|wachtwoord|contraseña|senha|mot de passe|hasło|lösenord|şifre|пароль|密码|密碼|口令|パスワード|비밀번호";
const WORD = new RegExp(
  `(?:(?<password>${PASSWORD_WORDS}|pass(?<=(?:store|key|require|db|[_-]|, )pass)|pwd|psk|community string|SecureString)|secret|token|login|auth|(?:api|access|private|signing|encryption|license)[_ -]?key|app_?id)s?(?![a-z])`,
  "gi",
);

/** What may stand between a secret's name and its value: punctuation, markup, and words that only join the two. */
const JOINT = [
  /:-|[ \t"'`:：=(,]|\\"|\*\*|\|\||\?\?|[|>][-+]?|[\]){[]/,
  /(?<=[:：{>|=[`-] ?)\r?\n[ \t\r\n]{0,40}(?:```\w{0,10}\r?\n|- )?/,
  /<\/?\w{1,12}>|[Tt]ype="[^"\n]{1,200}"|&?str(?:ing)?\b/,
  /(?:for|of|on|I|we) (?:[\w-]{1,24} ){1,5}(?:is|was)\b/,
  // The rest of a variable's name, unless it says that the variable is about the secret.
  /(?<=[A-Z])(?:_(?!ID|NAME|HASH|SHA|FILE|PATH|UR[IL]|ARN|REF|TYPE|ALG|HEADER|PATTERN|REGEX|VERSION)[A-Z]{2,16}){1,3}(?= ?[=:])/,
  /(?:[Vv]alue|default|content|or|is|was|now|still|set|reset|changed|to|of|being|ist|lautet|es|est|é)\b|[是为は는]|—/,
]
  .map(({ source }) => source)
  .join("|");
const JOINTS = new RegExp(`(?:${JOINT}){1,40}`, "y");
const VALUE = /[!#-&(-;=?-_a-{}~]{8,4096}/y;
const NAMED_HARMLESS = /(?:page|next|continuation|cancel(?:lation)?|sync|public|publishable|hashed)[_ -]?$/i;

/** The first value after a word for a secret, in whatever syntax or language joins them. */
export function* introducedValues(text: string): Iterable<Credential> {
  let readTo = 0;
  for (const { 0: word, groups, index } of text.matchAll(WORD)) {
    JOINTS.lastIndex = index + word.length;
    const joints = index < readTo ? undefined : JOINTS.exec(text)?.[0];
    if (!joints) continue;
    const start = JOINTS.lastIndex;
    VALUE.lastIndex = start;
    const whole = VALUE.exec(text)?.[0] ?? "";
    if (whole.length > 128) readTo = start + whole.length;
    const value = withoutTrail(whole.replace(/\\$/, ""));
    if (!value || NAMED_HARMLESS.test(text.slice(Math.max(0, index - 14), index))) continue;

    const isLiteral = /["']$|^[A-Z_]*=$/.test(joints);
    const isKey = value.length >= 16 && /^(?:s\.)?[\w+/~-]+=*$/.test(value) && looksRandom(value);
    const isCommit = /^[\da-f]{40}$/.test(value) && /\bof\b/.test(joints);
    const isPassword = (groups?.password || (isLiteral && /secret/i.test(word))) && mayBePassword(value);
    if ((isKey && !isCommit) || isPassword) {
      yield { label: groups?.password ? "password" : "secret value", start, end: start + value.length, certain: false };
    }
  }
}
