/** A passage of a document's rendered text (see `textOf`), with enough around it to find it in a later version. */
export type Anchor = { quote: string; prefix: string; suffix: string; start: number; file?: FileLine };
/** A line of a change set's diff, in place of a passage. The quote is then that line. */
export type FileLine = { path: string; side: "before" | "after"; line: number };
export type Span = { start: number; end: number };

/** The longest prefix or suffix that `anchorAt` gives. */
const ANCHOR_CONTEXT = 64;
/** This many characters, of a quote or of the text around it, are unlikely to recur by chance. */
const DISTINCTIVE = 32;
/** Characters compared in one search: it bounds the time spent on text that repeats itself endlessly. */
const SEARCH_BUDGET = 20_000_000;

export function anchorAt(text: string, start: number, end: number): Anchor {
  // Half a surrogate pair cannot be stored as UTF-8.
  return {
    quote: text.slice(start, end),
    prefix: text.slice(Math.max(0, start - ANCHOR_CONTEXT), start).replace(/^\p{Cs}/u, ""),
    suffix: text.slice(end, end + ANCHOR_CONTEXT).replace(/\p{Cs}$/u, ""),
    start,
  };
}

/** Where the passage is in `text`, which may be a later version. Null means that it is gone or was rewritten. */
export function locate(text: string, anchor: Anchor): Span | null {
  const { quote, prefix, suffix, start } = anchor;
  const wanted = squeeze(quote);
  if (!wanted) return null;
  if (start >= prefix.length && text.startsWith(prefix + quote + suffix, start - prefix.length)) {
    return { start, end: start + quote.length };
  }

  const { squeezed, offsets } = indexed(text);
  const before = squeeze(prefix);
  const after = squeeze(suffix);
  const context = before.length + after.length;
  const repeats: (Span & { score: number })[] = [];
  const mostRepeats = SEARCH_BUDGET / (wanted.length + 2 * ANCHOR_CONTEXT);
  for (let at = squeezed.indexOf(wanted); at >= 0; at = squeezed.indexOf(wanted, at + 1)) {
    const end = at + wanted.length;
    let left = 0;
    let right = 0;
    while (left < before.length && squeezed[at - 1 - left] === before[before.length - 1 - left]) left++;
    while (right < after.length && squeezed[end + right] === after[right]) right++;
    repeats.push({ start: offsets[at] ?? 0, end: (offsets[end - 1] ?? 0) + 1, score: left + right });
    if (repeats.length > mostRepeats) break;
  }

  const [best, next] = repeats.sort(
    (a, b) => b.score - a.score || Math.abs(a.start - start) - Math.abs(b.start - start),
  );
  if (!best) return null;
  const isIntact = best.score === context;
  const fitsBest = best.score >= Math.min(DISTINCTIVE, context / 2) && best.score !== next?.score;
  const speaksForItself = !next && wanted.length >= DISTINCTIVE;
  return isIntact || fitsBest || speaksForItself ? { start: best.start, end: best.end } : null;
}

const squeeze = (text: string) => text.replace(/\s+/g, "");

let lastIndexed = { text: "", squeezed: "", offsets: new Uint32Array() };

/** The text without its white space, and where each character came from. Kept, as a page locates many anchors in one text. */
function indexed(text: string) {
  if (lastIndexed.text === text) return lastIndexed;
  const squeezed = squeeze(text);
  const offsets = new Uint32Array(squeezed.length);
  for (let from = 0, to = 0; to < squeezed.length; from++) {
    if (text.charCodeAt(from) === squeezed.charCodeAt(to)) offsets[to++] = from;
  }
  lastIndexed = { text, squeezed, offsets };
  return lastIndexed;
}
