/** Longer than any real character, such as a family of four. */
const LOOKAHEAD = 32;
let characters: Intl.Segmenter | undefined;

/** At most `length` code units, ending after a whole character: no emoji is halved, and no letter loses its marks. */
export function startOf(text: string, length: number) {
  if (text.length <= length) return text;
  characters ??= new Intl.Segmenter();
  const end = characters.segment(text.slice(0, length + LOOKAHEAD)).containing(length)?.index;
  return text.slice(0, end || length).replace(/\p{Cs}$/u, "");
}

export const clip = (text: string, longest: number) =>
  text.length <= longest ? text : `${startOf(text, longest - 1).toWellFormed()}…`;
