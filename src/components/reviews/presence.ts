import { useEffect } from "react";
import { createStore } from "@/components/platform/data/store";
import type { Presence } from "@/lib/reviews/live";

/** The review that this tab shows. The socket tells the server. */
export const viewing = createStore<{ reviewId: string | null; typing: boolean }>({ reviewId: null, typing: false });
/** Who shows that review, as the server last said. */
export const presence = createStore<{ reviewId: string | null; people: Presence[] }>({ reviewId: null, people: [] });

const NOBODY: Presence[] = [];

/** Tells the others that this tab shows the review, and gives everybody who does, oneself included. Use it once on a page. */
export function usePresence(reviewId: string, typing: boolean): Presence[] {
  useEffect(() => viewing.set({ reviewId, typing }), [reviewId, typing]);
  useEffect(() => () => viewing.set({ reviewId: null, typing: false }), []);
  const present = presence.useValue();
  return present.reviewId === reviewId ? present.people : NOBODY;
}
