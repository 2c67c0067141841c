import { useEffect, useState } from "react";
import { type Anchor, locate, type Span } from "@/lib/markdown/anchor";
import { textMapOf } from "./text-map";

/** Where each passage is in the document, by id. Null means that it is not there; no entry, that it is being looked for. */
export type Places = ReadonlyMap<string, Span | null>;

const NONE: Places = new Map();
const SLICE_MS = 12;

/** Finds passages in a document, each once, in slices short enough to keep the page responsive. */
export function usePlaces(root: HTMLElement | null, passages: { id: string; anchor: Anchor | null }[]): Places {
  const [found, setFound] = useState({ root, places: NONE });
  const places = found.root === root ? found.places : NONE;
  useEffect(() => {
    const missing = passages.filter(({ id, anchor }) => anchor && !places.has(id));
    if (!root || missing.length === 0) return;
    const next = new Map(places);
    let timer = setTimeout(function work() {
      const { text } = textMapOf(root);
      for (const end = performance.now() + SLICE_MS; missing.length > 0 && performance.now() < end; ) {
        const passage = missing.pop();
        if (passage?.anchor) next.set(passage.id, locate(text, passage.anchor));
      }
      if (missing.length > 0) timer = setTimeout(work);
      else setFound({ root, places: next });
    });
    return () => clearTimeout(timer);
  }, [root, passages, places]);
  return places;
}

/** Paints spans of the document with the `::highlight()` of that name, leaving the DOM as it is. */
export function useHighlight(name: "thread" | "chosen" | "finding", root: HTMLElement | null, spans: Span[]) {
  useEffect(() => {
    if (!root || spans.length === 0 || !CSS.highlights) return;
    const highlight = new Highlight();
    for (const span of spans) highlight.add(textMapOf(root).rangeOf(span));
    highlight.priority = name === "chosen" ? 1 : 0;
    CSS.highlights.set(name, highlight);
    return () => void CSS.highlights.delete(name);
  }, [name, root, spans]);
}

/** Brings an element into view, out of any fold that a diff has put it in. */
export function reveal(element: Element | null | undefined) {
  for (let fold = element?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  element?.scrollIntoView({ block: "center" });
}

export function revealSpan(root: HTMLElement, span: Span) {
  reveal(textMapOf(root).rangeOf(span).startContainer.parentElement);
  // The element may be taller than the screen, as a long block of code is.
  const [line] = textMapOf(root).rectsOf(span);
  if (line) window.scrollBy(0, line.top - window.innerHeight / 3);
}
