import type { Conflict } from "@/lib/harness/change-sets/rebase";
import { printable } from "@/lib/platform/text/printable";

const SIDES = { base: "Was", current: "Is now", proposed: "Proposed" } as const;

export function Clashes({ conflict: { path, reason, clashes } }: { conflict: Conflict }) {
  return (
    <section aria-label={`Conflict in ${path}`} className="divide-y overflow-hidden rounded-xl border">
      <p className="wrap-anywhere bg-subtle px-3 py-2 text-muted text-sm">
        <span className="mr-2 font-medium font-mono text-ink">{path}</span>
        {reason}
      </p>
      {clashes.map((clash) => (
        <dl key={clash.line} className="grid max-md:divide-y md:grid-cols-3 md:divide-x">
          {(Object.keys(SIDES) as (keyof typeof SIDES)[]).map((side) => (
            <div key={side} className="min-w-0 px-3 py-2">
              <dt className="text-faint text-xs">
                {SIDES[side]}
                {side === "current" && `, at line ${clash.line}`}
              </dt>
              <dd className="wrap-anywhere mt-1 line-clamp-[30] whitespace-pre-wrap font-mono text-xs leading-5">
                {clash[side].split(/\r?\n/).map(printable).join("\n") || (
                  <span className="font-sans text-faint">Nothing</span>
                )}
              </dd>
            </div>
          ))}
        </dl>
      ))}
    </section>
  );
}
