"use client";

import clsx from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "./link";
import { usePageTitle } from "./page-title";

type PageHeaderProps = {
  /** Names the tab too. */
  title: string;
  /** The page one level up, shown as a breadcrumb. */
  parent?: { label: string; href: string };
  /** For a long, user-written title: on a phone the breadcrumb shrinks to an arrow. */
  isLong?: boolean;
  /** Actions, at the right. */
  children?: ReactNode;
};

export function PageHeader({ title, parent, isLong, children }: PageHeaderProps) {
  usePageTitle(title);
  return (
    <header className="gutter flex min-h-12 touch:min-h-14 items-center gap-1.5 border-b">
      {parent && (
        <>
          <Link
            href={parent.href}
            className={clsx(
              "max-w-[40%] truncate py-3 text-muted -outline-offset-2 hover:text-ink",
              isLong && "shrink-0 max-sm:-mr-1.5 max-sm:-ml-3.5 max-sm:px-3",
            )}
          >
            {isLong && <ChevronLeft className="size-5 sm:hidden" />}
            <span className={clsx(isLong && "max-sm:sr-only")}>{parent.label}</span>
          </Link>
          <ChevronRight className={clsx("size-3.5 text-faint", isLong && "max-sm:hidden")} />
        </>
      )}
      <h1
        className={clsx(
          "font-semibold leading-5 tracking-tight",
          isLong ? "wrap-anywhere min-w-0 flex-1 max-sm:line-clamp-2 sm:truncate" : "min-w-16 flex-auto truncate",
        )}
      >
        <bdi title={isLong ? title : undefined}>{title}</bdi>
      </h1>
      {children}
    </header>
  );
}
