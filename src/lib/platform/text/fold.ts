import { isAscii } from "./scripts";

/** Accents, Hebrew and Arabic vowel signs and invisible characters, all of which people leave out when they search. */
const OPTIONAL = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0670|\u0640|\p{Default_Ignorable_Code_Point}/gu;
/** Arabic, Persian, Devanagari, Bengali and Thai digits. */
const DIGITS = /[٠-٩۰-۹०-९০-৯๐-๙]/g;
const ZEROS = [0xe50, 0x9e6, 0x966, 0x6f0, 0x660];

function asciiDigit(digit: string) {
  const code = digit.charCodeAt(0);
  return `${code - (ZEROS.find((zero) => zero <= code) ?? code)}`;
}

/** One spelling for each case of a letter, and for the letters that Arabic and Persian keyboards encode differently. */
export const withoutCase = (text: string) =>
  isAscii(text)
    ? text.toLowerCase()
    : text
        .replaceAll("İ", "i")
        .toLowerCase()
        .toUpperCase()
        .toLowerCase()
        .replaceAll("ς", "σ")
        .replace(/[یى]/g, "ي")
        .replaceAll("ک", "ك");

/** Removes the differences that a search ignores: case, accents, width and the script of digits. */
export const fold = (text: string) =>
  isAscii(text)
    ? text.toLowerCase()
    : withoutCase(text.normalize("NFKD").replace(OPTIONAL, "").replace(DIGITS, asciiDigit)).normalize();
