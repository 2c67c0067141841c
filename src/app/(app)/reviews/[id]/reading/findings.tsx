import clsx from "clsx";
import { useMemo, useState } from "react";
import { revealSpan, useHighlight } from "@/components/document/use-passages";
import { Button } from "@/components/ui/button";
import { FindingRow } from "@/components/validation/finding-row";
import { RiskBadge } from "@/components/validation/risk-badge";
import { countOf } from "@/lib/count";
import type { VersionInfo } from "@/lib/review/review";
import { SEVERITIES } from "@/lib/validation/finding";
import type { VersionContent } from "../review-data";

/** So that the findings never push the text itself off a phone's screen. */
const SHOWN_AT_FIRST = 3;

type FindingsProps = { version: VersionInfo; content: VersionContent; root: HTMLElement | null };

export function Findings({ version: { risk, errors }, content: { findings, omitted }, root }: FindingsProps) {
  const [isExpanded, setExpanded] = useState(false);
  const spans = useMemo(
    () => findings.flatMap(({ span, severity }) => (span && severity !== "info" ? span : [])),
    [findings],
  );
  useHighlight("finding", root, spans);
  if (findings.length === 0) return null;
  const total = findings.length + omitted;
  const ordered = SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
  const shown = isExpanded || total <= SHOWN_AT_FIRST + 1 ? ordered : ordered.slice(0, SHOWN_AT_FIRST);
  return (
    <section aria-label="Findings" className={clsx("overflow-hidden rounded-lg border", errors && "border-danger/50")}>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 border-b bg-subtle px-3 py-2 text-sm">
        <h2 className="font-semibold">{countOf(total, "finding")}</h2>
        {errors > 0 && <span className="text-danger">An error blocks approval</span>}
        <span className="ml-auto flex">
          <RiskBadge risk={risk} />
        </span>
      </div>
      <ul className="divide-y">
        {shown.map(({ span, ...finding }) => (
          <FindingRow
            key={ordered.findIndex(({ location }) => location === finding.location)}
            finding={finding}
            action={
              span && (
                <Button variant="ghost" size="sm" onClick={() => root && revealSpan(root, span)}>
                  Show
                </Button>
              )
            }
          />
        ))}
      </ul>
      {shown.length < total && (
        <div className="border-t px-1.5 py-1 text-faint text-sm">
          {isExpanded ? (
            <p className="p-1.5">{omitted} more like these are not listed.</p>
          ) : (
            <Button variant="ghost" size="sm" onClick={() => setExpanded(true)}>
              Show {total - shown.length} more
            </Button>
          )}
        </div>
      )}
    </section>
  );
}
