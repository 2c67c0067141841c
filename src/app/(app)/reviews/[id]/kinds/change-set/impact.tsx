import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "@/components/platform/ui/link";
import { FindingRow } from "@/components/reviews/finding-row";
import { RISK_LABELS } from "@/components/reviews/risk-badge";
import { ORIGINS } from "@/lib/harness/change-sets/change-set";
import type { Risk } from "@/lib/platform/validation/risk";
import type { ChangeSet } from "./data";

function Fact({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="wrap-anywhere min-w-0">
      <dt className="text-faint text-xs">{label}</dt>
      <dd className="mt-0.5">{children}</dd>
    </div>
  );
}

const MAX_NAMED = 8;

function describeRoles({ everyone, names }: ChangeSet["impact"]["roles"]) {
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  const listed = names.slice(0, MAX_NAMED).join(", ") + more;
  return everyone ? `Every session${listed && `, and ${listed}`}` : listed || "None by name";
}

/** Facts that Countersign computed, as opposed to the proposer's summary. */
export function Impact({
  changeSet: { origin, revertOf, impact, executes },
  risk,
  isFolded,
}: {
  changeSet: ChangeSet;
  risk: Risk;
  /** It takes one row until that is pressed. */
  isFolded: boolean;
}) {
  const { roles, gained, lost } = impact;
  const cause = executes ? ": changes what runs" : "";
  const facts = (
    <>
      <dl className="grid grid-cols-2 gap-x-6 gap-y-3 px-3 py-2.5 md:grid-cols-4">
        <Fact label="Source">
          {revertOf ? (
            <Link href={`/reviews/${revertOf}`} className="link">
              Reverting a change set
            </Link>
          ) : (
            ORIGINS[origin]
          )}
        </Fact>
        <Fact label="Risk">{RISK_LABELS[risk] + cause}</Fact>
        <Fact label="Affected roles">{describeRoles(roles)}</Fact>
        <Fact label="Harness findings">
          {gained.length + lost.length === 0 ? "No change" : `${gained.length} new, ${lost.length} resolved`}
        </Fact>
      </dl>
      {lost.length > 0 && (
        <details className="border-t">
          <summary className="bg-subtle px-3 py-2 touch:py-3 font-medium -outline-offset-2">
            Findings that it resolves
          </summary>
          <ul className="divide-y border-t">
            {lost.map((finding, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a finding has no id, and its row no state.
              <FindingRow key={index} finding={finding} />
            ))}
          </ul>
        </details>
      )}
    </>
  );
  return (
    <section aria-label="Impact" className="overflow-hidden rounded-lg border text-sm">
      {isFolded ? (
        <details className="group">
          <summary className="flex items-center gap-2 p-3 -outline-offset-2 group-open:border-b">
            <span className="font-semibold">Impact</span>
            <span className="min-w-0 flex-1 truncate text-muted group-open:invisible">{`${RISK_LABELS[risk]} risk${cause} · ${describeRoles(roles)}`}</span>
            <ChevronRight className="text-faint group-open:rotate-90" />
          </summary>
          {facts}
        </details>
      ) : (
        facts
      )}
    </section>
  );
}
