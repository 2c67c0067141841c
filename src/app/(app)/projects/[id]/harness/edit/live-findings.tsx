import { CircleCheck, ShieldAlert } from "lucide-react";
import { Badge } from "@/components/platform/ui/badge";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import { FindingRow } from "@/components/reviews/finding-row";
import { countOf } from "@/lib/platform/text/count";
import type { Finding } from "@/lib/platform/validation/finding";
import type { Preview } from "./use-preview";

type LiveFindingsProps = {
  preview?: Preview;
  error: Error | null;
  /** The last scan's findings, shown until the first edit. */
  scanned: Finding[];
};

export function LiveFindings({ preview, error, scanned }: LiveFindingsProps) {
  const { gained = [], kept = scanned, lost = [], trespasses = [], executes = [] } = preview ?? {};
  const findings = [...gained, ...kept];
  return (
    <>
      <ErrorNotice error={error ?? trespasses[0] ?? null} />
      {executes[0] && (
        <Notice tone="warning" icon={ShieldAlert} title="High risk">
          {executes[0].path}: {executes[0].message}
        </Notice>
      )}
      {findings.length + lost.length > 0 && (
        <section aria-label="Findings" className="overflow-hidden rounded-xl border text-sm">
          <h3 className="flex items-center gap-3 bg-subtle px-3 py-2 font-semibold">
            {countOf(findings.length, "finding")}
            {lost.length > 0 && (
              <Badge tone="success" icon={CircleCheck}>
                {lost.length} resolved
              </Badge>
            )}
          </h3>
          <ul className="max-h-72 divide-y overflow-y-auto border-t empty:hidden">
            {findings.map((finding, index) => (
              <FindingRow
                // biome-ignore lint/suspicious/noArrayIndexKey: a finding has no id, and its row no state.
                key={index}
                finding={finding}
                action={index < gained.length && <Badge tone="accent">New</Badge>}
              />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
