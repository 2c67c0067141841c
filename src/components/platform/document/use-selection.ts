import { useEffect, useEffectEvent, useState } from "react";
import type { Span } from "@/lib/platform/markdown/anchor";
import { textMapOf } from "./text-map";

/** A selected passage, and the point where its toolbar is anchored. */
export type Selected = { root: HTMLElement; span: Span; x: number; y: number; isAbove: boolean };

/** Room for the actions and for a bar at the bottom of the window. */
const ROOM_BELOW = 200;

const BLOCKS = "p, h1, h2, h3, h4, h5, h6, tr, .md-line, pre";

function selectedAt(root: HTMLElement, span: Span, x: number, y: number): Selected {
  const { left, top } = root.getBoundingClientRect();
  return { root, span, x: x - left, y: y - top, isAbove: y > window.innerHeight - ROOM_BELOW };
}

function fromSelection(root: HTMLElement): Selected | null {
  const selection = getSelection();
  if (!selection || selection.isCollapsed || !root.contains(selection.anchorNode)) return null;
  const range = selection.getRangeAt(0);
  const span = textMapOf(root).spanOf(range);
  const lastLine =
    span &&
    textMapOf(root)
      .rectsOf({ start: span.end - 1, end: span.end })
      .at(-1);
  return lastLine ? selectedAt(root, span, lastLine.right, lastLine.bottom) : null;
}

function spanOfBlock(root: HTMLElement, target: Element): Span | null {
  const block = target.closest(BLOCKS);
  if (!block) return null;
  const range = new Range();
  range.selectNodeContents(block);
  return textMapOf(root).spanOf(range);
}

/**
 * Tracks the selected text in a document. On touch screens a tap selects a whole block. A click on a `marked` passage
 * calls `onPress`.
 */
export function useSelection(
  root: HTMLElement | null,
  marked: { id: string; span: Span }[],
  onPress: (id: string) => void,
) {
  const [selected, setSelected] = useState<Selected | null>(null);

  const click = useEffectEvent((root: HTMLElement, { target, clientX: x, clientY: y }: MouseEvent, isTap: boolean) => {
    if (!(target instanceof Element) || target.closest("a, summary") || !getSelection()?.isCollapsed) return;
    const block = marked.length > 0 || isTap ? spanOfBlock(root, target) : null;
    if (!block) return setSelected(null);
    const pressed = marked
      .filter(({ span }) => span.start < block.end && span.end > block.start)
      .findLast(({ span }) =>
        textMapOf(root)
          .rectsOf(span)
          .some(({ left, right, top, bottom }) => x >= left && x <= right && y >= top && y <= bottom),
      );
    const isNewBlock = isTap && !pressed && selected?.span.start !== block.start;
    setSelected(isNewBlock ? selectedAt(root, block, x, y) : null);
    if (pressed) onPress(pressed.id);
  });

  useEffect(() => {
    if (!root) return;
    let isTouch = false;
    let isDragging = false;
    let hadText = false;
    const update = () => {
      const next = isDragging ? null : fromSelection(root);
      // A tap also moves the caret, which must not clear the block that it selected.
      if (next || hadText) setSelected(next);
      hadText = next !== null;
    };
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const press = ({ pointerType, button }: PointerEvent) => {
      isTouch = pointerType !== "mouse";
      isDragging = !isTouch && button === 0;
    };
    const release = () => {
      isDragging = false;
      update();
    };
    root.addEventListener("pointerdown", press, options);
    root.addEventListener("click", (event) => click(root, event, isTouch), options);
    document.addEventListener("pointerup", release, options);
    document.addEventListener("pointercancel", release, options);
    document.addEventListener("selectionchange", update, options);
    return () => listening.abort();
  }, [root]);

  function clear() {
    getSelection()?.removeAllRanges();
    setSelected(null);
  }
  return [selected?.root === root ? selected : null, clear] as const;
}
