import { useEffectEvent, useLayoutEffect } from "react";
import { shortcutKeyOf } from "./keys";

/** Whether the key was pressed in a text field, dialog or menu. */
function isInsideControl({ target }: KeyboardEvent) {
  return (
    target instanceof Element &&
    target.closest("input, textarea, select, [contenteditable], dialog, [popover]") !== null
  );
}

/** Runs `action` on a key, named as in `KeyboardEvent.key`. "mod+k" is Ctrl or Cmd with K, and works while typing too. */
export function useShortcut(shortcut: string, action: () => void, enabled = true) {
  const run = useEffectEvent(action);
  // A layout effect, so that the shortcut works as soon as its control is visible.
  useLayoutEffect(() => {
    if (!enabled) return;
    const onKeyDown = (event: KeyboardEvent) => {
      const modified = event.ctrlKey || event.metaKey;
      if (`${modified ? "mod+" : ""}${shortcutKeyOf(event)}` !== shortcut) return;
      if (event.defaultPrevented || event.altKey || event.isComposing || (!modified && isInsideControl(event))) return;
      event.preventDefault();
      run();
    };
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, [shortcut, enabled]);
}
