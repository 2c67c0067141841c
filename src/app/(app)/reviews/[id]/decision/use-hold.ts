import { useEffect, useState } from "react";
import type { Reading } from "../reading/use-reading";

const HOLD_MS = 1500;

/**
 * Why nothing can be decided from what is on the screen, or null. A new version holds the buttons for a moment, so that
 * a press meant for the old one does not count for it.
 */
export function useHold(latest: number, { view, isLoaded }: Reading): string | null {
  const [released, release] = useState(latest);
  const isOnScreen = isLoaded && view.version === latest && !view.isEditing;
  useEffect(() => {
    if (!isOnScreen || released === latest) return;
    const timer = setTimeout(() => release(latest), HOLD_MS);
    return () => clearTimeout(timer);
  }, [isOnScreen, released, latest]);

  if (view.version !== latest) return `Only version ${latest} can be decided. Open it first.`;
  if (!isLoaded) return "The text has not loaded yet.";
  return released === latest ? null : `Version ${latest} has just arrived.`;
}
