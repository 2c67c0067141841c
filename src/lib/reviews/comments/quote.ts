import {
  type Anchor,
  anchorAt,
  compactOf,
  expand,
  type IndexedText,
  indexText,
  type Span,
} from "@/lib/platform/markdown/anchor";
import type { SourceMap } from "@/lib/platform/markdown/source-map";
import { Refusal } from "@/lib/platform/refusal";
import { countOf } from "@/lib/platform/text/count";

/** Spans of the compact text. Any white space matches any other, but not the lack of it. */
function matchesIn(indexed: IndexedText, quote: string): Span[] {
  const spaced = (text: string) => text.trim().replace(/\s+/g, " ");
  const [wanted, words] = [compactOf(quote), spaced(quote)];
  const matches: Span[] = [];
  for (let start = indexed.compact.indexOf(wanted); start >= 0; ) {
    const span = { start, end: start + wanted.length };
    const whole = expand(indexed, span);
    if (spaced(indexed.text.slice(whole.start, whole.end)) === words) matches.push(span);
    start = indexed.compact.indexOf(wanted, span.end);
  }
  return matches;
}

/** The passage that a caller quotes, as the page shows it or else as the Markdown has it. */
export function anchorOfQuote(map: SourceMap, quote: string, occurrence?: number): Anchor {
  let matches = matchesIn(map.rendered, quote);
  if (matches.length === 0) {
    const source = indexText(map.source);
    matches = matchesIn(source, quote).flatMap((span) => map.toRendered(expand(source, span)) ?? []);
  }
  const times = `The quote occurs ${countOf(matches.length, "time")}`;
  if (matches.length === 0) throw new Refusal("invalid", "The quote is not in this version's text.");
  if (matches.length > 1 && !occurrence)
    throw new Refusal("invalid", `${times}. Say which with "occurrence", from 1, or quote more.`);
  const match = matches[(occurrence ?? 1) - 1];
  if (!match) throw new Refusal("invalid", `${times}, so there is no occurrence ${occurrence}.`);
  return anchorAt(map.rendered, expand(map.rendered, match));
}
