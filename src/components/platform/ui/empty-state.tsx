import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

type EmptyStateProps = { icon: LucideIcon; title: string; action?: ReactNode; children?: ReactNode };

/** Says why there is nothing here, and what to do next. */
export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps) {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-4 py-16 text-center">
      <div className="mb-4 flex w-16 justify-center border-line-strong border-b-2 pb-2 text-faint">
        <Icon className="size-7 stroke-[1.5]" />
      </div>
      <h2 className="wrap-anywhere font-semibold text-lg tracking-tight">{title}</h2>
      {children && <div className="wrap-anywhere mt-1 text-balance text-muted">{children}</div>}
      {action && <div className="mt-5 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}
