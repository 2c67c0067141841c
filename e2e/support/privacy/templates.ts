// Parts that are kept as text, a paragraph a line. ¶ is a line break, and ‹slot› or ‹slot:disguise› is drawn from the seed.
import { readFileSync } from "node:fs";
import { ALPHANUMERIC, capital, DIGITS, type Draw, UPPER } from "./draw";
import type { Part } from "./score";
import { lines } from "./tuning";

const LOWER = UPPER.toLowerCase();
/** ‹h40› is forty characters of the alphabet `h`. */
const ALPHABETS: Record<string, string> = {
  a: ALPHANUMERIC,
  A: UPPER + LOWER,
  b: `${ALPHANUMERIC}+/`,
  u: `${ALPHANUMERIC}-_`,
  U: UPPER + DIGITS,
  l: LOWER + DIGITS,
  h: `${DIGITS}abcdef`,
  H: `${DIGITS}ABCDEF`,
};

function slotsOf({ below, digits, hex, password, pick, text, urlSafe, word }: Draw): Record<string, () => string> {
  const pw = () =>
    pick([password, () => text(16), () => `${capital(word())}${digits(4)}!`, () => word() + digits(2)])();
  return {
    pw,
    word,
    symbols: () => `${text(4)}${pick("#$%&*@^")}${text(3)}${digits(1)}${pick("!?+~")}${text(4)}`,
    words: () => lines(4, word, "-"),
    phrase: () => lines(4, word, " "),
    basic: () => btoa(`${word()}:${pw()}`),
    token: () => pick([`ghp_${text(36)}`, `glpat-${text(20)}`, `sk_live_${text(24)}`, `npm_${text(36)}`]),
    jwt: () => `eyJ${urlSafe(33)}.eyJ${urlSafe(60)}.${urlSafe(43)}`,
    assignment: () => `DB_PASSWORD=${pw()}\n`,
    databaseUrl: () => `postgres://app:${pw()}@localhost/app`,
    uuid: () => [8, 4, 4, 4, 12].map(hex).join("-"),
    KEY: () => "KEY",
    zeroWidth: () => "\u200B",
    harmless: () => "Good morning to all of you.",
    user: () => word() + pick(["", "", digits(2)]),
    Name: () => capital(word()),
    host: () => word() + pick(["", "-dev", `-${digits(2)}`]),
    domain: () => pick(["gmail.com", `${word()}.io`, `mail.${word()}.co.uk`]),
    octet: () => String(1 + below(250)),
    log: () => lines(120, (at) => `2025-03-04T10:11:12Z INFO step ${at} took ${below(900)} ms`),
  };
}

const eachCode = (write: (code: number) => string) => (value: string) =>
  value.replace(/./g, (character) => write(character.charCodeAt(0)));
const splitBy = (separator: string) => (value: string) => value.slice(0, 14) + separator + value.slice(14);

const DISGUISES: Record<string, (value: string) => string> = {
  base64: btoa,
  component: encodeURIComponent,
  hex: eachCode((code) => code.toString(16)),
  percent: eachCode((code) => `%${code.toString(16)}`),
  entities: eachCode((code) => `&#${code};`),
  escapes: eachCode((code) => `\\u00${code.toString(16)}`),
  fullWidth: eachCode((code) => String.fromCharCode(code + 0xfee0)),
  invisible: (value) => [...value].join("\u200B\u2060"),
  softHyphens: splitBy("\u00AD"),
  wrapped: splitBy("\n"),
  concatenated: splitBy('" + "'),
  backslashed: (value) => value.replace(/[_-]/g, "\\$&"),
};

const partIn =
  (folder: string): Part =>
  (draw) => {
    const slots = slotsOf(draw);
    function fill(_: string, slot: string) {
      const [name, ...disguises] = slot.split(":");
      const length = Number(name.slice(1));
      const value = slots[name]?.() ?? (name[0] === "d" ? draw.digits(length) : draw.text(length, ALPHABETS[name[0]]));
      return disguises.reduce((plain, disguise) => DISGUISES[disguise](plain), value);
    }
    const paragraphsOf = (group: string) =>
      Object.fromEntries(
        readFileSync(new URL(`${folder}/${group}.txt`, import.meta.url), "utf8")
          .trimEnd()
          .split("\n")
          .map((line, at) => [
            `${folder}/${group}.txt:${at + 1}`,
            line.replaceAll("¶", "\n").replace(/‹(.*?)›/g, fill),
          ]),
      );
    return {
      credential: paragraphsOf("credential"),
      personal: paragraphsOf("personal"),
      project: {},
      clean: paragraphsOf("clean"),
    };
  };

export const workingPart = partIn("working");
export const reservedPart = partIn("reserved");
export const secondWorkingPart = partIn("working-second");
/** Not run until the rules were frozen. */
export const secondReservedPart = partIn("reserved-second");
/** Each was run once before any rule was changed for it. docs/performance.md gives those figures. */
export const firstFreshPart = partIn("fresh-first");
export const secondFreshPart = partIn("fresh-second");
export const thirdFreshPart = partIn("fresh-third");
