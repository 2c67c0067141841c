import { allOf, type Credential, type Span } from "./credential";
import { PASSWORD_WORDS } from "./introduced";
import { isPlaceholder, looksGenerated } from "./placeholders";
import { isDrawn, mayBePassword } from "./shapes";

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

const TABLE = /\|.*\r?\n[ \t]{0,8}\|[ :|-]{3,400}\r?\n(?:[ \t]{0,8}\|.*(?:\r?\n|$))+/y;
const SECRET_HEADING = new RegExp(`(?:(${PASSWORD_WORDS})|secret|token|key|credential)s?\\W*$`, "i");

/** Cells under a heading such as "Password". */
function* tableColumns(text: string): Iterable<Credential> {
  let readTo = 0;
  for (const { 0: opening, index } of text.matchAll(/^[ \t]{0,8}\|/gm)) {
    if (index < readTo) continue;
    let at = index + opening.length - 1;
    TABLE.lastIndex = at;
    const rows = TABLE.exec(text)?.[0].split("\n") ?? [];
    readTo = TABLE.lastIndex;
    const headings = rows[0]?.split("|").map((cell) => SECRET_HEADING.exec(cell.slice(-80))) ?? [];
    if (!headings.some(Boolean)) continue;
    for (const row of rows) {
      for (const [column, cell] of row.split("|").entries()) {
        const value = cell.trim().replace(/^`|`$/g, "");
        const heading = headings[column];
        if (heading && (heading[1] ? mayBePassword(value) : /^[\w+/=-]{16,}$/.test(value) && isDrawn(value))) {
          const start = at + cell.indexOf(value);
          yield credentialAt("secret value", { start, end: start + value.length });
        }
        at += cell.length + 1;
      }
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
    /(?:api_?keys|tokens|secrets|passwords)["']? ?[:=] ?\[([^[\]]*)/gi,
    /["']([\w+/=-]{16,})/g,
    isDrawn,
  ),
  valuesWithin(
    "secret value",
    /(?:secrets|credentials|tokens|api_?keys):((?:\r?\n[ \t].*)+)/gi,
    /[:-] ["']?([\w+/=-]{20,})/g,
    (value) => isDrawn(value) && /[A-Z]/.test(value),
  ),
  // Calls that take a secret by position.
  valuesWithin(
    "password",
    /(?:\b(?:auth ?[=:] ?|(?:jwt\.(?:sign|verify|encode|decode))|login|signIn|authenticate|connect|createHmac|createCipheriv)|getConnection|Auth|Credentials?|_connect)[([]([^()\n]{8,300})/g,
    /, {0,4}["']([^\s"']{8,})(?=["'])/g,
    (value) => mayBePassword(value) && !/@.*\./.test(value),
  ),
);
