import type { ReactNode } from "react";

/** A name and its value, as two cells of a `dl` that is a grid. */
export function Fact({ label, children }: { label: string; children: ReactNode }) {
  return (
    <>
      <dt className="text-faint">{label}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </>
  );
}
