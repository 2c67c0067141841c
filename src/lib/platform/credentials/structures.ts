import { allOf, type Credential, type Span } from "./credential";
import { PASSWORD_WORDS } from "./introduced";
import { isPlaceholder, looksGenerated } from "./placeholders";
import { looksRandom, mayBePassword } from "./shapes";

const credentialAt = (label: string, span: Span): Credential => ({ label, ...span, certain: false });

/** Each value in the blocks that `block` matches. Both patterns end with their only group. */
const valuesWithin = (label: string, block: RegExp, value: RegExp, accepts: (value: string) => boolean) =>
  function* (text: string) {
    for (const { 0: whole, 1: body = "", index } of text.matchAll(block)) {
      for (const { 0: entry, 1: found = "", index: at } of body.matchAll(value)) {
        const end = index + whole.length - body.length + at + entry.length;
        if (accepts(found)) yield credentialAt(label, { start: end - found.length, end });
      }
    }
  };

/** A row of short cells: in Markdown, as a database prints it, or with commas, semicolons or tabs. It gives the separator. */
const HEADINGS = /^(?:[ \t]{0,8}(?=\|)|[\w "-]{1,40}(?=[|;\t]|,\S))([|,;\t])/;
const SECRET_HEADING = new RegExp(`(?:(${PASSWORD_WORDS})|secret|token|key|credential)s?\\W*$`, "i");

/** Cells under a heading such as "Password". */
function* tableColumns(text: string): Iterable<Credential> {
  const lines = text.split("\n");
  let [at, sign] = [0, ""];
  let headings: (RegExpExecArray | null)[] = [];
  for (const line of lines) {
    const start = at;
    at += line.length + 1;
    if (!sign || !line.includes(sign)) {
      // The rule under a heading.
      if (sign === "|" && /^[ +-]+\r?$/.test(line)) continue;
      sign = "";
    }
    if (!sign) {
      const found = HEADINGS.exec(line)?.[1];
      headings = found ? line.split(found).map((cell) => SECRET_HEADING.exec(cell.slice(-80))) : [];
      if (found && headings.some(Boolean)) sign = found;
      continue;
    }
    let offset = start;
    for (const [column, cell] of line.split(sign).entries()) {
      const value = cell.trim().replace(/^[`"]|[`"]$/g, "");
      const heading = headings[column];
      if (heading && (heading[1] ? mayBePassword(value) : /^[\w+/=-]{16,}$/.test(value) && looksRandom(value))) {
        const start = offset + cell.indexOf(value);
        yield credentialAt("secret value", { start, end: start + value.length });
      }
      offset += cell.length + 1;
    }
  }
}

/** Values that are secret because of the block that holds them, whatever each is called. */
export const inSecretStructures = allOf(
  tableColumns,
  valuesWithin(
    "secret value",
    /kind: Secret\r?\n(?:(?!kind:|---).{1,200}\r?\n){0,24}?(?:stringD|d)ata:((?:\r?\n[ \t].*)+)/g,
    /: ["']?([^\s"']{8,})/g,
    (value) => !isPlaceholder(value) && (looksGenerated(value) || value.endsWith("=")),
  ),
  valuesWithin("private key", /Private-Lines: \d{1,3}((?:\r?\n[A-Za-z\d+/=]{4,}$)+)/gm, /(\S+)/g, () => true),
  valuesWithin(
    "private key",
    /"kty": ?"(?:EC|RSA|OKP|oct)"([^{}]*)/g,
    /"(?:d|p|q|dp|dq|qi|k)": ?"([\w-]{20,})/g,
    looksGenerated,
  ),
  valuesWithin(
    "secret value",
    /\[(?<=(?:api_?keys|tokens|secrets|passwords)["']? ?[:=] ?.)([^[\]]*)/gi,
    /["']([\w+/=-]{16,})/g,
    looksRandom,
  ),
  valuesWithin(
    "secret value",
    /(?:secrets|credentials|tokens|api_?keys):((?:\r?\n[ \t].*)+)/gi,
    /[:-] ["']?([\w+/=-]{20,})/g,
    (value) => looksRandom(value) && /[A-Z]/.test(value),
  ),
  // What these calls take in that place is a secret, whatever it looks like.
  valuesWithin(
    "secret value",
    /\((?:(?<=(?:jwt\.(?:sign|verify|encode|decode)|createHmac).)(?:\{[^{}\n]{0,200}\}|[\w."']{1,40}), ?|(?<=(?:hmac\.new|Fernet|bcrypt\.hash\w{0,4}|[Ss]et_?[Pp]assword|cookieParser).)b?)(["'][^\s"']{8,200})(?=["'])/g,
    /["'](.+)/g,
    (value) => !isPlaceholder(value),
  ),
  // Calls that take a secret by position.
  valuesWithin(
    "password",
    /[([](?<=(?:\b(?:auth ?[=:] ?|(?:jwt\.(?:sign|verify|encode|decode))|login|signIn|authenticate|connect|createHmac|createCipheriv)|getConnection|PDO|mysqli|Auth|Credentials?|_connect).)([^()\n]{8,300})/g,
    /, {0,4}["']([^\s"']{8,})(?=["'])/g,
    (value) => mayBePassword(value) && !/@.*\./.test(value),
  ),
);
