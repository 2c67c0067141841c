import { digestOfText } from "@/lib/platform/digest";

// Crockford's base 32: no letters that look like digits.
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_LENGTH = 12;

export const TOKEN_PREFIX = "cs_";
export const TOKEN_PATTERN = /^cs_[\w-]{43}$/;

const grouped = (code: string) => code.replace(/(.{4})(?=.)/g, "$1-");

/** The code that a person confirms. It is 60 bits of the token's digest, so it fits that one token and reveals none. */
export function pairingCode(token: string): string {
  const digits = BigInt(`0x${digestOfText(token).slice(0, 15)}`)
    .toString(32)
    .padStart(CODE_LENGTH, "0");
  return grouped([...digits].map((digit) => ALPHABET[Number.parseInt(digit, 32)]).join(""));
}

/** Reads a code as people type it, in any case and spacing. Null if it cannot be one. */
export function readPairingCode(typed: string): string | null {
  const code = typed
    .toUpperCase()
    .replace(/[\s\p{Pd}]/gu, "")
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");
  return code.length === CODE_LENGTH && [...code].every((letter) => ALPHABET.includes(letter)) ? grouped(code) : null;
}
