import { countBelow } from "../bisect";

/** A passage of one version's rendered text (see `textOf`). */
export type Anchor = {
  quote: string;
  prefix: string;
  suffix: string;
  start: number;
  /** Its start in the compact text. Release 0.1.0 stored neither this nor `source`. */
  offset?: number;
  /** Where it is in the version's normalized source. The server adds it. */
  source?: Span;
  file?: FileLine;
};
/** A line of a change set's diff, in place of a passage. The quote is then that line. A plan's file has a `commit`. */
export type FileLine = { path: string; side: "before" | "after"; line: number; commit?: string };
export type Span = { start: number; end: number };

/**
 * A text, its compact form, and where each character of that came from. A version and a diff that leads to it differ
 * in white space, so places are exchanged as spans of the compact text.
 */
export type IndexedText = { text: string; compact: string; offsets: Uint32Array };

const MAX_CONTEXT = 64;

export const compactOf = (text: string) => text.replace(/\s+/g, "");

export function indexText(text: string): IndexedText {
  const compact = compactOf(text);
  const offsets = new Uint32Array(compact.length);
  for (let from = 0, to = 0; to < compact.length; from++) {
    if (text.charCodeAt(from) === compact.charCodeAt(to)) offsets[to++] = from;
  }
  return { text, compact, offsets };
}

/** From a span of the compact text to one of the whole text. */
export const expand = ({ offsets }: IndexedText, { start, end }: Span): Span => ({
  start: offsets[start] ?? 0,
  end: (offsets[end - 1] ?? 0) + 1,
});

export function anchorAt({ text, offsets }: IndexedText, { start, end }: Span): Anchor {
  // Half a surrogate pair cannot be stored as UTF-8.
  return {
    quote: text.slice(start, end),
    prefix: text.slice(Math.max(0, start - MAX_CONTEXT), start).replace(/^\p{Cs}/u, ""),
    suffix: text.slice(end, end + MAX_CONTEXT).replace(/\p{Cs}$/u, ""),
    start,
    offset: countBelow(offsets, start),
  };
}

/** Where a passage is in the compact text of its own version. Other versions are for `carry`. */
export function locate({ compact, offsets }: IndexedText, anchor: Anchor): Span | null {
  const quote = compactOf(anchor.quote);
  const near = anchor.offset ?? countBelow(offsets, anchor.start);
  function nearest(before: string, after: string) {
    const wanted = before + quote + after;
    const from = near - before.length;
    const later = compact.indexOf(wanted, from);
    const earlier = later === from ? later : compact.lastIndexOf(wanted, from);
    const at = earlier < 0 || (later >= 0 && later - from < from - earlier) ? later : earlier;
    return at < 0 ? null : { start: at + before.length, end: at + before.length + quote.length };
  }
  // A `start` taken from a diff is slightly off, and a script may send a wrong prefix or suffix.
  return quote ? (nearest(compactOf(anchor.prefix), compactOf(anchor.suffix)) ?? nearest("", "")) : null;
}
