/** A letter of a script in which a word can follow another with no space between them. */
export const UNSPACED_LETTER =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}ー]/u;

export const RIGHT_TO_LEFT = /[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}\p{sc=Adlm}]/u;

/** For a name or title inside a sentence of plain text: what `<bdi>` does, so that it cannot reorder its neighbours. */
export const isolated = (text: string) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** Most text is, and needs none of the slower work for other scripts. */
export const isAscii = (text: string) => !/\P{ASCII}/u.test(text);
