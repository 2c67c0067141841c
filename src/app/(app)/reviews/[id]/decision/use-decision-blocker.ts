import { useEffect, useState } from "react";
import type { Reading } from "../reading/use-reading";

const HOLD_MS = 1500;

/**
 * The reason why deciding is disabled, or null. A new version disables the buttons briefly, so that a click meant for
 * the old version does not decide the new one.
 */
export function useDecisionBlocker(latest: number, { view, isLoaded }: Reading): string | null {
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
