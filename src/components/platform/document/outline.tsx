"use client";

import clsx from "clsx";
import { memo, useEffect, useMemo, useState } from "react";
import type { OutlineItem } from "@/lib/platform/markdown/render";

const MAX_ITEMS = 300;
const INDENTS = ["pl-2 font-medium", "pl-2", "pl-5", "pl-8"];

/** Every heading, or only the higher levels where a long document has too many for a list. */
function shown(outline: OutlineItem[]): OutlineItem[] {
  const levels = [3, 2].map((deepest) => outline.filter(({ level }) => level <= deepest));
  return [outline, ...levels].find(({ length }) => length <= MAX_ITEMS) ?? levels[1] ?? [];
}

export const OUTLINE_ITEM =
  "rounded-md py-1 touch:py-3 pr-2 text-muted -outline-offset-2 hover:bg-hover hover:text-ink aria-[current]:text-accent";

/** The last of these elements that has reached the top third of the window. They must be on the page when `ids` changes. */
export function useCurrentAnchor(ids: string[]) {
  const [current, setCurrent] = useState<string>();
  useEffect(() => {
    const passed = new Set<string>();
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) passed[isIntersecting ? "add" : "delete"](target.id);
        setCurrent(ids.findLast((id) => passed.has(id)));
      },
      { rootMargin: "10000000px 0px -67% 0px" },
    );
    for (const anchor of ids.flatMap((id) => document.getElementById(id) ?? [])) observer.observe(anchor);
    return () => observer.disconnect();
  }, [ids]);
  return current;
}

export const Outline = memo(function Outline({ root, outline }: { root: HTMLElement | null; outline: OutlineItem[] }) {
  const current = useCurrentAnchor(useMemo(() => (root ? shown(outline).map(({ id }) => id) : []), [root, outline]));
  return (
    <nav aria-label="Outline" className="text-sm">
      {shown(outline).map(({ id, level, text }) => (
        <a
          key={id}
          dir="auto"
          href={`#${id}`}
          aria-current={id === current ? "location" : undefined}
          className={clsx(OUTLINE_ITEM, "block truncate", INDENTS[Math.min(level, INDENTS.length) - 1])}
        >
          {text}
        </a>
      ))}
    </nav>
  );
});
