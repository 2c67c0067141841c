import clsx from "clsx";
import { useMemo, useState } from "react";
import { revealSpan, useHighlight } from "@/components/platform/document/use-passages";
import { Button } from "@/components/platform/ui/button";
import { useHasSidebar } from "@/components/platform/ui/use-width";
import { FindingRow } from "@/components/reviews/finding-row";
import { RiskBadge } from "@/components/reviews/risk-badge";
import { countOf } from "@/lib/platform/text/count";
import { SEVERITIES } from "@/lib/platform/validation/finding";
import type { VersionInfo } from "@/lib/reviews/review";
import type { VersionContent } from "../review-data";

type FindingsProps = { version: VersionInfo; content: VersionContent; root: HTMLElement | null };

export function Findings({ version: { risk, errors }, content: { findings, omitted }, root }: FindingsProps) {
  const [isExpanded, setExpanded] = useState(false);
  // So that the findings never push the text itself off a phone's screen.
  const atFirst = useHasSidebar() ? 3 : 1;
  const spans = useMemo(
    () => findings.flatMap(({ span, severity }) => (span && severity !== "info" ? span : [])),
    [findings],
  );
  useHighlight("finding", root, spans);
  if (findings.length === 0) return null;
  const total = findings.length + omitted;
  const ordered = SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
  const shown = isExpanded || total <= atFirst + 1 ? ordered : ordered.slice(0, atFirst);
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
                <Button
                  variant="ghost"
                  size="sm"
                  className="-my-1 touch:-my-2 -mr-2"
                  onClick={() => root && revealSpan(root, span)}
                >
                  Show
                </Button>
              )
            }
          />
        ))}
      </ul>
      {shown.length < total && (
        <div className="border-t px-1 py-0.5 touch:p-0 text-faint text-sm">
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
