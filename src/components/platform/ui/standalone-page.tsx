import type { ReactNode } from "react";
import { LogoMark } from "./logo";

type StandalonePageProps = { title: string; description?: ReactNode; footer?: ReactNode; children?: ReactNode };

/** One card on an empty page, for everything outside the shell. */
export function StandalonePage({ title, description, footer, children }: StandalonePageProps) {
  return (
    <main className="flex min-h-dvh flex-col items-center bg-canvas px-4 pt-[4vh] pb-10 sm:pt-[9vh]">
      <title>{`${title} · Countersign`}</title>
      <div className="w-full max-w-sm">
        <div className="mb-6 flex items-center justify-center gap-2.5 font-semibold text-xl tracking-tight">
          <LogoMark className="size-8" />
          Countersign
        </div>
        <div className="rounded-2xl border bg-surface p-6 shadow-control">
          <h1 className="wrap-anywhere font-semibold text-xl tracking-tight">{title}</h1>
          {description && <p className="wrap-anywhere mt-1 text-muted">{description}</p>}
          {children && (
            <div className="mt-5 flex flex-col gap-4 [&_:is(select,input:not([type=radio]))]:min-h-10">{children}</div>
          )}
        </div>
        {footer && <div className="mt-5 px-6 text-center text-muted text-sm">{footer}</div>}
      </div>
    </main>
  );
}
