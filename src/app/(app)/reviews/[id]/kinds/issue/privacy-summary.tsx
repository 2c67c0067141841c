import { useMutation, useQuery } from "@tanstack/react-query";
import { KeyRound, ShieldAlert, ShieldCheck, ShieldEllipsis } from "lucide-react";
import { useEffect } from "react";
import { type DraftView, invalidateDraft } from "@/components/issues/queries";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import { countOf } from "@/lib/platform/text/count";
import type { FindingActions } from "./use-findings";

function comparisonOf({ checkouts, checkedBy, isWaiting }: DraftView, isOnline: boolean): string {
  if (checkouts === 0) return "The project has no checkout, so its names and code were not looked for.";
  if (!isWaiting)
    return `Compared with ${checkedBy < checkouts ? `${checkedBy} of ` : ""}${countOf(checkouts, "checkout")}.`;
  return isOnline
    ? "Comparing it with the project’s checkout…"
    : "It must still be compared with the project, and every checkout is offline. Start an agent in one, or run countersign connector there.";
}

type PrivacySummaryProps = { view: DraftView; projectId: string; actions: FindingActions | null };

export function PrivacySummary({ view, projectId, actions }: PrivacySummaryProps) {
  const { id, findings, isWaiting, removed } = view;
  const { data: checkouts } = useQuery(trpc.checkout.list.queryOptions({ projectId }));
  const check = useMutation(trpc.issue.check.mutationOptions({ onSettled: () => invalidateDraft(id) }));
  const isOutdated = checkouts !== undefined && checkouts.length !== view.checkouts;
  useEffect(() => void (isOutdated && invalidateDraft(id)), [isOutdated, id]);

  const open = new Set(findings.filter(({ keptById }) => !keptById).map(({ key }) => key)).size;
  const look =
    open > 0
      ? ({ tone: "warning", icon: ShieldAlert, title: `${countOf(open, "finding")} to redact or keep` } as const)
      : isWaiting
        ? ({ tone: "neutral", icon: ShieldEllipsis, title: "The privacy review is not finished" } as const)
        : ({ tone: "success", icon: ShieldCheck, title: "The privacy review has passed" } as const);
  const action =
    open > 0 ? (
      <Button variant="primary" busy={actions?.isRedacting()} onClick={() => actions?.redact()}>
        Redact all
      </Button>
    ) : (
      isWaiting && (
        <Button busy={check.isPending} onClick={() => check.mutate({ id })}>
          Check now
        </Button>
      )
    );
  return (
    <section aria-label="Privacy review" className="flex flex-col gap-2">
      <Notice {...look} action={actions && action}>
        {comparisonOf(view, checkouts?.some(({ online }) => online) ?? true)}
      </Notice>
      {removed > 0 && (
        <Notice icon={KeyRound}>
          {countOf(removed, "credential")} {removed === 1 ? "was" : "were"} removed from this draft. Revoke any that was
          real.
        </Notice>
      )}
      <ErrorNotice error={actions?.error ?? (isWaiting ? check.error : null)} />
    </section>
  );
}
