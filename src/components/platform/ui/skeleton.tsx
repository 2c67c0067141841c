import clsx from "clsx";

/** A placeholder for what is loading. Size it with `className`. */
export function Skeleton({ className }: { className: string }) {
  return <div aria-hidden="true" className={clsx("rounded bg-hover motion-safe:animate-pulse", className)} />;
}
