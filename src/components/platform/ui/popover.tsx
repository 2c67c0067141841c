"use client";

import clsx from "clsx";
import type { ComponentProps, ToggleEvent } from "react";

const GAP = 6;

if (typeof document !== "undefined" && !("popover" in HTMLElement.prototype)) void import("./popover-fallback");

const triggerOf = (panel: HTMLElement) => document.querySelector(`[popovertarget="${panel.id}"]`);

/** Opens towards the middle of the screen, where the room is, so that it needs no measuring. */
function placeBesideTrigger(panel: HTMLElement) {
  const trigger = triggerOf(panel)?.getBoundingClientRect();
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

/** Before 18.3, iOS leaves a popover open after a tap outside it. */
function closeOnOutsidePress(panel: HTMLElement) {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  function press({ target }: Event) {
    if (!panel.isConnected) listening.abort();
    else if (![panel, triggerOf(panel)].some((own) => own?.contains(target as Node))) panel.hidePopover();
  }
  // On the body, because iOS sends a tap on plain text to no listener above it.
  document.body.addEventListener("pointerdown", press, options);
  panel.addEventListener("beforetoggle", ({ newState }) => newState === "closed" && listening.abort(), options);
}

/** A native popover, placed beside the button whose `popoverTarget` is its id. */
export function Popover({ className, ...props }: ComponentProps<"div"> & { id: string }) {
  return (
    <div
      popover="auto"
      onBeforeToggle={({ newState, target, currentTarget: panel }: ToggleEvent<HTMLDivElement>) => {
        if (newState !== "open" || target !== panel) return;
        placeBesideTrigger(panel);
        closeOnOutsidePress(panel);
      }}
      className={clsx(
        "animate-enter whitespace-normal rounded-lg border border-line-strong bg-raised text-left font-normal text-ink text-sm shadow-overlay",
        className,
      )}
      {...props}
    />
  );
}
