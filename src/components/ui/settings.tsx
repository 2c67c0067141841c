import type { ReactNode } from "react";

/** The column that a settings page's sections stand in. */
export function SettingsBody({ children }: { children: ReactNode }) {
  return <div className="gutter mx-auto flex w-full max-w-3xl flex-col gap-10 pt-6 pb-16 md:pt-10">{children}</div>;
}

type SectionProps = {
  title: string;
  count?: ReactNode;
  description?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
};

/** A heading over a card; each child is one row of the card. */
export function Section({ title, count, description, action, children }: SectionProps) {
  return (
    <section aria-label={title}>
      <div className="mb-3 flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-56">
          <div className="flex items-baseline gap-2">
            <h2 className="font-semibold text-lg tracking-tight">{title}</h2>
            {count}
          </div>
          {description && <p className="wrap-anywhere mt-0.5 text-muted text-sm">{description}</p>}
        </div>
        {action}
      </div>
      <div className="divide-y rounded-xl border shadow-control *:px-4 *:py-3">{children}</div>
    </section>
  );
}

type RowProps = { label: ReactNode; description?: ReactNode; leading?: ReactNode; children?: ReactNode };

/** Words on the left, controls on the right; wide controls drop below on a phone. Name each control yourself. */
export function Row({ label, description, leading, children }: RowProps) {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
      <div className="flex min-w-0 flex-1 basis-44 items-center gap-3">
        {leading}
        <div className="wrap-anywhere min-w-0">
          <div className="font-medium">{label}</div>
          {description && <div className="text-muted text-sm">{description}</div>}
        </div>
      </div>
      {children && <div className="ml-auto flex min-w-0 max-w-full items-center gap-2">{children}</div>}
    </div>
  );
}
