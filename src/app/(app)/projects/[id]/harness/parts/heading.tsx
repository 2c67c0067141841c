import type { ReactNode } from "react";

/** The top of every page in the Studio. */
export function Heading({ title, action, children }: { title: string; action?: ReactNode; children?: ReactNode }) {
  return (
    <header className="wrap-anywhere min-w-0">
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
        <h2 className="mr-auto min-w-0 font-semibold text-xl tracking-tight">{title}</h2>
        {action}
      </div>
      <p className="mt-0.5 text-muted text-sm empty:hidden">{children}</p>
    </header>
  );
}
