import type { Credential } from "./credential";
import { isDrawn, mayBePassword, withoutTrail } from "./shapes";

export const PASSWORD_WORDS =
  "pass(?:word|wd|phrase|code|wort)|kennwort|wachtwoord|contraseña|senha|mot de passe|hasło|lösenord|şifre|пароль|密码|密碼|口令|パスワード|비밀번호";
const WORD = new RegExp(
  `(?:(?<password>${PASSWORD_WORDS}|(?:store|key|require|db|[_-])pass|pwd|psk)|secret|token|(?:api|access|private|signing|encryption|license)[_ -]?key|app_?id)s?(?![a-z])`,
  "gi",
);

/** What may stand between a secret's name and its value: punctuation, markup, and words that only join the two. */
const JOINT = [
  /[ \t"'`:：=(,]|\\"|\*\*|\|\||\?\?|[|>][-+]?|[\]){[]/,
  /(?<=[:：{>|=[`-] ?)\r?\n[ \t\r\n]{0,40}(?:```\w{0,10}\r?\n|- )?/,
  /<\/?\w{1,12}>|[Tt]ype="[^"\n]{1,200}"|&?str(?:ing)?\b/,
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

    const isQuoted = /["']$/.test(joints);
    const isKey = value.length >= 16 && /^[\w+/~-]+=*$/.test(value) && isDrawn(value);
    const isCommit = /^[\da-f]{40}$/.test(value) && /\bof\b/.test(joints);
    const isPassword = (groups?.password || (isQuoted && /secret/i.test(word))) && mayBePassword(value);
    if ((isKey && !isCommit) || isPassword) {
      yield { label: groups?.password ? "password" : "secret value", start, end: start + value.length, certain: false };
    }
  }
}
