/** Letters that Unicode numbers far from their place in the alphabet, each after the letter that it follows there. */
const PAIRS = [
  "dđ",
  "lł",
  "oø",
  "гґ",
  "дђ",
  "еє",
  "иі",
  "иј",
  "лљ",
  "нњ",
  "тћ",
  "чџ",
  "بپ",
  "تٹ",
  "جچ",
  "دڈ",
  "رڑ",
  "زژ",
  "كگ",
];
const FOLLOWS = new Map(PAIRS.map(([before, letter]) => [letter, before]));
const AFTER_EVERY_LETTER = "\uffee";
const KATAKANA_OFFSET = 0x60;

/** Folded text, changed so that its code units sort alphabetically. For a database, whose collation is not ours to choose. */
export const sortKeyOf = (folded: string) =>
  folded.replace(/\P{ASCII}/gu, (letter) => {
    if (/[ァ-ヶ]/.test(letter)) return String.fromCharCode(letter.charCodeAt(0) - KATAKANA_OFFSET);
    const before = FOLLOWS.get(letter);
    return before ? before + AFTER_EVERY_LETTER : letter;
  });
