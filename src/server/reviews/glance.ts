import { LRUCache } from "lru-cache";
import type { OutlineItem } from "@/lib/platform/markdown/render";
import { minutesToRead } from "@/lib/platform/text/reading-time";
import { claimedFilesOf } from "@/lib/reviews/claimed-files";
import type { Glance } from "@/lib/reviews/glance";
import { onErasure } from "@/server/platform/events/erased";

/** A shorter plan is its own summary. */
const MIN_MINUTES = 2;
const MAX_LISTED = 300;
const RISKS = /\brisk|risiko|risque|riesgo|risco|rischi|риск|风险|風險|リスク|위험|مخاطر|סיכונ/i;

export interface PlanText {
  digest: string;
  markdown: string;
  worktree?: string;
}

// Keyed by the version's digest, so only an erasure makes an entry stale.
const claims = new LRUCache<string, ReturnType<typeof claimedFilesOf>, PlanText>({
  maxSize: 200_000,
  sizeCalculation: ({ changed, ruledOut }) => changed.length + ruledOut.length + 20,
  memoMethod: (_key, _stale, { context }) => claimedFilesOf(context.markdown, context.worktree),
});
onErasure(() => claims.clear());

export const filesOfPlan = (plan: PlanText) => claims.memo(plan.digest, { context: plan });

export function glanceOf(plan: PlanText, outline: OutlineItem[]): Glance | undefined {
  const minutes = minutesToRead(plan.markdown);
  if (minutes < MIN_MINUTES) return;
  const { changed, ruledOut } = filesOfPlan(plan);
  return {
    minutes,
    changed: changed.slice(0, MAX_LISTED),
    ruledOut: ruledOut.slice(0, MAX_LISTED),
    totals: { changed: changed.length, ruledOut: ruledOut.length },
    // The first heading is the title.
    risksId: outline.slice(1).find(({ text }) => RISKS.test(text))?.id,
  };
}
