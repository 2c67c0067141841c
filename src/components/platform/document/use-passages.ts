import { useEffect } from "react";
import type { Span } from "@/lib/platform/markdown/anchor";
import { textMapOf } from "./text-map";

/** Before iOS 17.2 there are no highlights, so the element in which each span starts is marked whole. */
function markElements(name: string, root: HTMLElement, spans: Span[]) {
  const elements = spans.map((span) => textMapOf(root).rangeOf(span).startContainer.parentElement);
  const mark = (isMarked: boolean) => {
    for (const element of elements) element?.toggleAttribute(`data-has-${name}`, isMarked);
  };
  mark(true);
  return () => mark(false);
}

/** Paints spans of the document with the `::highlight()` of that name, leaving the DOM as it is. */
export function useHighlight(name: "thread" | "chosen" | "finding", root: HTMLElement | null, spans: Span[]) {
  useEffect(() => {
    if (!root || spans.length === 0) return;
    if (!CSS.highlights) return markElements(name, root, spans);
    const highlight = new Highlight();
    for (const span of spans) highlight.add(textMapOf(root).rangeOf(span));
    highlight.priority = name === "chosen" ? 1 : 0;
    CSS.highlights.set(name, highlight);
    return () => void CSS.highlights.delete(name);
  }, [name, root, spans]);
}

/** Scrolls to an element, opening any folds around it. */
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
