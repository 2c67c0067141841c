import type { KeyboardEvent, MouseEvent } from "react";

/** The file is one stop for Tab, and the arrow keys go from line to line. */
export function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>("button.diff-numbers")];
  buttons[buttons.indexOf(event.target as HTMLElement) + step]?.focus();
}

/** A line number is too small to tap, so on touch screens the whole line is the target. */
export function tapLine({ target, nativeEvent }: MouseEvent) {
  const element = target as HTMLElement;
  if ((nativeEvent as PointerEvent).pointerType !== "touch" || element.closest("button") || getSelection()?.toString())
    return;
  const line = element.closest(".diff-line");
  (line?.querySelector<HTMLElement>(".diff-note") ?? line?.querySelector("button"))?.click();
}
