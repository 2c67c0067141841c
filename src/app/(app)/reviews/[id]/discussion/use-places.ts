import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { trpc } from "@/components/platform/data/trpc";
import { textMapOf } from "@/components/platform/document/text-map";
import { type Anchor, compactOf, expand, locate, type Span } from "@/lib/platform/markdown/anchor";

/** Each passage's position, by id. Null if the passage is not in this version, and absent while that is unknown. */
export type Places = ReadonlyMap<string, Span | null>;
/** A draft has no `at`. */
type Passage = { id: string; version: number; anchor: Anchor | null; at?: string };

const NONE: Places = new Map();

/** Locates passages in the version on the screen. The server maps those that were selected in other versions. */
export function usePlaces(id: string, number: number, root: HTMLElement | null, passages: Passage[]) {
  const others = passages.filter(({ anchor, version }) => anchor && version !== number);
  const drafts = others.flatMap(({ id, version, at, anchor }) => {
    const { file, quote, offset: start = file && 0 } = anchor as Anchor;
    return at || start === undefined ? [] : { id, version, file, start, end: start + compactOf(quote).length };
  });
  const { data: carried } = useQuery(
    trpc.review.places.queryOptions({ id, number, drafts }, { enabled: others.length > 0 }),
  );

  const [found, setFound] = useState({ root, number, places: NONE });
  const places = found.root === root && found.number === number ? found.places : NONE;
  useEffect(() => {
    if (!root) return;
    // Wait until the text has been painted.
    const timer = setTimeout(() => {
      const next = new Map(places);
      for (const { id, version, anchor } of passages) {
        if (!anchor || anchor.file || next.has(id)) continue;
        const { indexed } = textMapOf(root);
        const span = version === number ? locate(indexed, anchor) : carried?.[id]?.span;
        if (span !== undefined) next.set(id, span && expand(indexed, span));
      }
      if (next.size > places.size) setFound({ root, number, places: next });
    });
    return () => clearTimeout(timer);
  }, [root, number, passages, carried, places]);
  return [places, carried] as const;
}
