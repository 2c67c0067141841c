"use client";

import clsx from "clsx";
import type { ComponentProps, ToggleEvent } from "react";

const GAP = 6;

/** Opens towards the middle of the screen, where the room is, so that it needs no measuring. */
function placeBesideTrigger(panel: HTMLElement) {
  const trigger = document.querySelector(`[popovertarget="${panel.id}"]`)?.getBoundingClientRect();
  if (!trigger) return;
  const { clientWidth: width, clientHeight: height } = document.documentElement;
  const opensDown = trigger.top + trigger.bottom < height;
  const opensRight = trigger.left + trigger.right < width;
  Object.assign(panel.style, {
    top: opensDown ? `${trigger.bottom + GAP}px` : "auto",
    bottom: opensDown ? "auto" : `${height - trigger.top + GAP}px`,
    left: opensRight ? `${trigger.left}px` : "auto",
    right: opensRight ? "auto" : `${width - trigger.right}px`,
    maxHeight: `${(opensDown ? height - trigger.bottom : trigger.top) - 2 * GAP}px`,
    maxWidth: `min(20rem, ${(opensRight ? width - trigger.left : trigger.right) - GAP}px)`,
  });
}

/** A native popover, placed beside the button whose `popoverTarget` is its id. */
export function Popover({ className, ...props }: ComponentProps<"div"> & { id: string }) {
  return (
    <div
      popover="auto"
      onBeforeToggle={(event: ToggleEvent<HTMLDivElement>) => {
        if (event.newState === "open") placeBesideTrigger(event.currentTarget);
      }}
      className={clsx(
        "animate-enter whitespace-normal rounded-lg border border-line-strong bg-raised text-left font-normal text-ink text-sm shadow-overlay",
        className,
      )}
      {...props}
    />
  );
}
