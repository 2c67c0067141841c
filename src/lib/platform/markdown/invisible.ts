const anyOf = (...patterns: string[]) => `(?:${patterns.join("|")})`;
const letterOf = (scripts: string) =>
  `(?=[\\p{L}\\p{M}])[${scripts.replace(/(\w+) ?/g, (_, script) => `\\p{Script=${script}}`)}]`;

const BLANK = String.raw`(?![\t\n\u0600-\u0605\u06DD\u070F\u08E2])[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}\u2800\uFFFC\u{1D159}]`;
const PICTURE = String.raw`\p{Extended_Pictographic}`;
const JOINING = letterOf(
  "Arabic Syriac Nko Mongolian Devanagari Bengali Gurmukhi Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala Myanmar Khmer Tibetan",
);
const UNSPACED = letterOf("Thai Lao Khmer Myanmar");

/** Blank characters in the one place where an emoji or a script needs them. A second one in a row is never needed. */
const NEEDED = anyOf(
  String.raw`(?<=${PICTURE})[\uFE0E\uFE0F]`,
  String.raw`(?<=[#*0-9])\uFE0F\u20E3`,
  String.raw`(?<=${PICTURE}[\uFE0F\p{Emoji_Modifier}]?)\u200D${PICTURE}`,
  String.raw`(?<=${JOINING}[\u064B-\u0652]?)[\u200C\u200D]`,
  String.raw`(?<=${UNSPACED})\u200B${UNSPACED}`,
  String.raw`(?<=${letterOf("Mongolian")})(?<![\u180B-\u180F])[\u180B-\u180F]`,
);

const TAG_OFFSET = 0xe0000;
const asTags = (text: string) =>
  text.replace(/./g, (letter) => String.fromCodePoint(TAG_OFFSET + letter.charCodeAt(0)));
/** England, Scotland and Wales: the only emoji spelt with tag characters. */
const FLAG = `\u{1F3F4}${anyOf(...["gbeng", "gbsct", "gbwls"].map(asTags))}\u{E007F}`;

// The run is bounded because the engine keeps a backtracking entry for each character of it.
const INVISIBLE = `${FLAG}|((?:(?=${BLANK})(?!${NEEDED})[^]){1,4096})`;
/** Compiling it takes milliseconds, which most commands can save. */
let invisible: RegExp | undefined;
const BEYOND_ASCII = /[^\t\n -~]/;

/** Replaces each run of characters that draw nothing, or that change the direction of text. */
export function replaceInvisible(text: string, replacement: (run: string) => string): string {
  if (!BEYOND_ASCII.test(text)) return text;
  invisible ??= new RegExp(INVISIBLE, "gu");
  return text.replace(invisible, (match, run?: string) => (run ? replacement(run) : match));
}

/** Names a run by its code points. Tag characters mirror ASCII, and a model reads them as such, so they are spelt out. */
export function describeInvisible(run: string): string {
  const names = Array.from(run.matchAll(/([\u{E0020}-\u{E007E}]+)|(.)\2*/gsu), ([repeated, tags, character = ""]) => {
    if (tags)
      return `tag characters “${Array.from(tags, (tag) => String.fromCharCode(codeOf(tag) - TAG_OFFSET)).join("")}”`;
    const name = `U+${codeOf(character).toString(16).toUpperCase().padStart(4, "0")}`;
    return repeated === character ? name : `${name}×${repeated.length / character.length}`;
  });
  return names.join(" ");
}

const codeOf = (character: string) => character.codePointAt(0) ?? 0;
