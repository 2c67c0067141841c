import type { ReactNode } from "react";

/** The column that holds a settings page's sections. */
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
      <div className="mb-3 grid grid-cols-[minmax(0,1fr)_auto] items-center">
        <div className="flex items-baseline gap-2">
          <h2 className="font-semibold text-lg tracking-tight">{title}</h2>
          {count}
        </div>
        {description && (
          <p className="wrap-anywhere row-start-2 mt-0.5 text-muted text-sm max-sm:col-span-2">{description}</p>
        )}
        {action && (
          <div className="col-start-2 row-start-1 ml-6 flex flex-wrap justify-end gap-2 max-sm:has-[button,a]:mb-1 sm:row-span-2 sm:self-end">
            {action}
          </div>
        )}
      </div>
      <div className="divide-y rounded-xl border shadow-control *:px-4 *:py-3">{children}</div>
    </section>
  );
}

type RowProps = { label: ReactNode; description?: ReactNode; leading?: ReactNode; children?: ReactNode };

/** Text on the left and controls on the right; wide controls wrap on a phone. Each control needs its own label. */
export function Row({ label, description, leading, children }: RowProps) {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 sm:gap-x-6">
      <div className="flex min-w-0 flex-1 basis-32 sm:basis-44 items-center gap-3">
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
