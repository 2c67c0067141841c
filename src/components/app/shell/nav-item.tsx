import clsx from "clsx";
import type { ReactNode } from "react";
import { Link } from "@/components/platform/ui/link";

export const NAV_ITEM =
  "flex h-8 touch:h-11 w-full shrink-0 items-center gap-2.5 rounded-md px-2 text-left font-medium text-muted text-sm touch:text-base -outline-offset-2 hover:bg-hover hover:text-ink";

type NavLinkProps = { href: string; current: boolean; className?: string; children: ReactNode };

export function NavLink({ href, current, className, children }: NavLinkProps) {
  return (
    <Link
      href={href}
      aria-current={current ? "page" : undefined}
      className={clsx(NAV_ITEM, "aria-[current]:bg-hover aria-[current]:text-ink", className)}
    >
      {children}
    </Link>
  );
}
