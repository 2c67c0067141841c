import type { ReactNode } from "react";

/** The band above a group of full-width rows. Its children are a quiet note, such as a count. */
export function ListHeading({ label, children }: { label: string; children?: ReactNode }) {
  return (
    <h2 className="gutter border-b bg-subtle py-1.5 font-medium text-sm">
      {label} {children && <span className="ml-1 font-normal text-faint tabular-nums">{children}</span>}
    </h2>
  );
}
