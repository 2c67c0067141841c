import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useMemo, useState } from "react";
import { revealSpan, useHighlight } from "@/components/platform/document/use-passages";
import { Button } from "@/components/platform/ui/button";
import { TONE_TEXT } from "@/components/platform/ui/tone";
import { useHasSidebar } from "@/components/platform/ui/use-width";
import { WithCode } from "@/components/platform/ui/with-code";
import { FindingRow, SEVERITY_LOOKS } from "@/components/reviews/finding-row";
import { RiskBadge } from "@/components/reviews/risk-badge";
import { countOf } from "@/lib/platform/text/count";
import { foldsFindings, mostSevereFirst, shownAtFirst } from "@/lib/reviews/findings-view";
import type { KindName } from "@/lib/reviews/kinds/traits";
import type { VersionInfo } from "@/lib/reviews/review";
import type { VersionContent } from "../review-data";

type FindingsProps = {
  version: VersionInfo;
  content: VersionContent;
  root: HTMLElement | null;
  kind: KindName;
};

export function Findings({
  version: { risk, errors },
  content: { findings, omitted, glance },
  root,
  kind,
}: FindingsProps) {
  const [isExpanded, setExpanded] = useState(false);
  const isPhone = !useHasSidebar();
  const spans = useMemo(
    () => findings.flatMap(({ span, severity }) => (span && severity !== "info" ? span : [])),
    [findings],
  );
  useHighlight("finding", root, spans);
  const ordered = mostSevereFirst(findings);
  const [first] = ordered;
  if (!first) return null;
  const total = findings.length + omitted;
  const title = countOf(total, "finding");
  const isFoldable = (Boolean(glance) || foldsFindings(kind, isPhone)) && errors === 0;
  const shown = isExpanded || isFoldable ? ordered : ordered.slice(0, shownAtFirst(total, isPhone));
  const list = (
    <>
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
          {isExpanded || isFoldable ? (
            <p className="p-1.5">{omitted} more like these are not listed.</p>
          ) : (
            <Button variant="ghost" size="sm" onClick={() => setExpanded(true)}>
              Show {total - shown.length} more
            </Button>
          )}
        </div>
      )}
    </>
  );
  if (isFoldable) {
    const { icon: Icon, tone } = SEVERITY_LOOKS[first.severity];
    return (
      <section aria-label="Findings" className="rounded-lg border">
        <details className="group">
          <summary className="flex items-center gap-2 px-3 py-2 touch:py-3 text-sm -outline-offset-2 group-open:border-b">
            <Icon className={TONE_TEXT[tone]} />
            <span className="shrink-0 font-semibold">{title}</span>
            <span className="min-w-0 flex-1 truncate text-muted group-open:invisible">
              <WithCode text={first.message} />
            </span>
            <RiskBadge risk={risk} />
            <ChevronRight className="text-faint group-open:rotate-90" />
          </summary>
          {list}
        </details>
      </section>
    );
  }
  return (
    <section aria-label="Findings" className={clsx("overflow-hidden rounded-lg border", errors && "border-danger/50")}>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 border-b bg-subtle px-3 py-2 text-sm">
        <h2 className="font-semibold">{title}</h2>
        {errors > 0 && <span className="text-danger">An error blocks approval</span>}
        <span className="ml-auto flex">
          <RiskBadge risk={risk} />
        </span>
      </div>
      {list}
    </section>
  );
}
