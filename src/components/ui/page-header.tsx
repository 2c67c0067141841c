"use client";

import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "./link";
import { usePageTitle } from "./page-title";

type PageHeaderProps = {
  /** Names the tab too. */
  title: string;
  /** The page one level up, shown as a breadcrumb. */
  parent?: { label: string; href: string };
  /** Actions, at the right. */
  children?: ReactNode;
};

export function PageHeader({ title, parent, children }: PageHeaderProps) {
  usePageTitle(title);
  return (
    <header className="gutter flex min-h-12 touch:min-h-14 items-center gap-1.5 border-b">
      {parent && (
        <>
          <Link href={parent.href} className="max-w-[40%] truncate py-3 text-muted hover:text-ink">
            {parent.label}
          </Link>
          <ChevronRight className="size-3.5 text-faint" />
        </>
      )}
      <h1 className="min-w-0 flex-1 truncate font-semibold tracking-tight">{title}</h1>
      {children}
    </header>
  );
}
