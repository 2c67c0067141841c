"use client";

import clsx from "clsx";
import { MessageSquarePlus, Replace } from "lucide-react";
import { Button } from "../ui/button";
import { useShortcut } from "../ui/use-shortcut";
import type { Selected } from "./use-selection";

type SelectionActionsProps = { selected: Selected; onComment: () => void; onSuggest?: () => void };

/**
 * Floats below the passage if there is room, because a phone's own menu appears above. Positioned relative to the
 * document.
 */
export function SelectionActions({ selected: { x, y, isAbove }, onComment, onSuggest }: SelectionActionsProps) {
  useShortcut("c", onComment);
  useShortcut("s", () => onSuggest?.());
  return (
    <div
      role="toolbar"
      aria-label="Selected passage"
      // Pressing a button would otherwise end the selection before the click.
      onMouseDown={(event) => event.preventDefault()}
      style={{ top: y, left: `clamp(8rem, ${x}px, 100% - 8rem)` }}
      className={clsx(
        "absolute z-10 flex -translate-x-1/2 select-none rounded-lg border border-line-strong bg-raised p-0.5 shadow-overlay",
        isAbove ? "-mt-7 -translate-y-full" : "mt-2 touch:mt-6",
      )}
    >
      <Button variant="ghost" icon={MessageSquarePlus} title="Comment on this passage (C)" onClick={onComment}>
        Comment
      </Button>
      {onSuggest && (
        <Button variant="ghost" icon={Replace} title="Suggest a replacement (S)" onClick={onSuggest}>
          Suggest
        </Button>
      )}
    </div>
  );
}
