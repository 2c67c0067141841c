"use client";

import { usePathname } from "next/navigation";
import { Link } from "./link";

function bringIntoView(tab: HTMLElement | null) {
  tab?.scrollIntoView({ block: "nearest", inline: "center" });
}

/** Links to sibling pages, under the page header. `current` names the open one where the path alone does not. */
export function Tabs({
  label,
  tabs,
  current,
}: {
  label: string;
  tabs: { label: string; href: string; count?: number }[];
  current?: string;
}) {
  const pathname = usePathname();
  const open = current ?? pathname;
  return (
    <div className="shadow-[inset_0_-1px_var(--color-line)]">
      {/* The edges fade, to show that there is more to scroll to. */}
      <nav
        aria-label={label}
        className="gutter mask-x-from-[calc(100%-1rem)] flex gap-5 overflow-x-auto [scrollbar-width:none]"
      >
        {tabs.map(({ label, href, count = 0 }) => (
          <Link
            key={href}
            href={href}
            ref={href === open ? bringIntoView : undefined}
            aria-current={href === open ? "page" : undefined}
            className="flex h-10 touch:h-11 shrink-0 items-center border-transparent border-y-2 font-medium text-muted text-sm -outline-offset-2 hover:text-ink aria-[current]:border-b-accent aria-[current]:text-ink"
          >
            {label}
            {count > 0 && <span className="ml-1.5 font-normal text-faint tabular-nums">{count}</span>}
          </Link>
        ))}
      </nav>
    </div>
  );
}
