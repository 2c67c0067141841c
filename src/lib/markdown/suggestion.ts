import { escapeRegExp } from "../escape-regexp";
import { type Anchor, locate } from "./anchor";
import { withBreaksOf } from "./source";
import { textOf } from "./text";

function occurrences(text: string, quote: string) {
  const words = quote.trim().split(/\s+/);
  const pattern = words.map(escapeRegExp).join("\\s+");
  return [...text.matchAll(new RegExp(pattern, "g"))];
}

const LONGEST_QUOTE = 4000;

/**
 * A document's source with a passage of its rendered text replaced. Null where that would take a guess: the passage is
 * gone, has markup inside it, or does not occur as often in the source as in the text.
 */
export function applySuggestion(source: string, html: string, anchor: Anchor, replacement: string): string | null {
  const text = textOf(html);
  const span = anchor.quote.length <= LONGEST_QUOTE && locate(text, anchor);
  if (!span) return null;
  const shown = occurrences(text, anchor.quote);
  const written = occurrences(source, anchor.quote);
  const match = shown.length === written.length && written[shown.findIndex(({ index }) => index === span.start)];
  if (!match) return null;
  return source.slice(0, match.index) + withBreaksOf(source, replacement) + source.slice(match.index + match[0].length);
}
