import { isJumbled, isPlaceholder, looksMadeUp } from "./placeholders";

/** Digests, the ids of APIs' objects, public keys, and images in base64. */
export const KNOWN_ID_PREFIX =
  /^(?:sha\d+-|(?:msg|msgbatch|req|resp|(?:srv|mcp)?toolu|call|pk|cus|price|prod|evt|pi|ch|sub|in|acct|user|org|proj|run|file|asst|thread|session|dpl|prj|chatcmpl|nonce)[_-]|AAAA[BCE]|iVBOR)/;
/** Technical terms that mix letters with digits. */
const TERM =
  /(?:sha|md|aes|rsa|hs|rs|es|pbkdf|argon|base|utf|oauth|auth|pkcs|tls|ssl|http|ipv|ed|int|char|chacha|python|node|windows|ubuntu|rfc|cve|iso|log|win|arm|amd|fido|saml)[-_]?\d|\d(?:password|fa\b)|[a-z][-_]?v\d{1,2}$|i18n|a11y|k8s|e2e|x86/i;

const shareInWords = (value: string) =>
  (value.match(/[A-Z]?[a-z]{4,}|[A-Z]{5,}|\d{5,}/g) ?? []).join("").length / value.length;
const hasBothCases = (value: string) => /[a-z]/.test(value) && /[A-Z]/.test(value);

function isEncodedProse(value: string): boolean {
  const opening = /^[A-Za-z\d+/]{20}/.exec(value)?.[0];
  return opening !== undefined && /^(?=.*[ {])[ -~\n]*$/.test(atob(opening));
}

/** Hexadecimal, or letters and digits that do not fall into words. */
function hasRandomShape(value: string): boolean {
  if (/^(?:[a-z]{2,8}[_-]|0x)?(?:[\da-f]{32,128}|[\dA-F]{32,128})$/.test(value)) return true;
  if (/^(?:[a-z\d]{20,}|[A-Z\d]{20,})$/.test(value))
    return (
      (value.match(/\d\D/g)?.length ?? 0) >= 3 || /\d.*[^aeiouy\d]{5}|[^aeiouy\d]{5}.*\d/i.test(value.slice(0, 64))
    );
  if (value.length < 20 && !/\d/.test(value)) return false;
  return hasBothCases(value) && (shareInWords(value) < 0.6 || isJumbled(value));
}

export const looksRandom = (value: string) =>
  hasRandomShape(value) &&
  !(KNOWN_ID_PREFIX.test(value) || looksMadeUp(value) || isPlaceholder(value) || isEncodedProse(value));

/** Letters that were drawn at random, though no digit shows it. */
export const isScrambled = (value: string) =>
  /^[A-Za-z]{12,}$/.test(value) &&
  (isJumbled(value) || (/[a-z][A-Z]{2}.*[A-Z]|[A-Z].*[a-z][A-Z]{2}/.test(value) && shareInWords(value) < 0.75));

/** Could be a password, if its place says that it is one: not a word, a term, a measure, a path or code. */
export function mayBePassword(value: string): boolean {
  if (value.length < 8 || !/^[!-~]+$/.test(value) || !/[A-Za-z]/.test(value)) return false;
  if (/[(/=\\[{]|\.[a-z]|^--?[a-z]{3}|^v?\d+\.\d|^\d+[-+]?[a-z-]+$|^[A-Z\d_-]+$|^[\da-f]{7,12}$/.test(value))
    return false;
  if (isPlaceholder(value)) return false;
  if (isScrambled(value)) return true;
  if (/[A-Za-z\d][!#$%&*@^+~?]+[A-Za-z\d]|\d[!#$%&*@]$/.test(value)) return /\d/.test(value) || hasBothCases(value);
  const isName = /^[a-z]+(?:[-_:][a-z\d]+)+$|^[A-Za-z][a-z]{2,}(?:[A-Z][a-z]{2,})+\d?$/.test(value);
  return /\d/.test(value) && !isName && !(TERM.test(value) && !isJumbled(value));
}

/** Strips the closing punctuation after an unquoted value. */
export function withoutTrail(value: string): string {
  let end = value.length;
  while (end > 0 && ",;.)]}".includes(value.charAt(end - 1))) end--;
  return value.slice(0, end);
}
