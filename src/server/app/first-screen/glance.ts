import { describeMinutes, type Glance, glanceRowsOf, mayRunCommands } from "@/lib/reviews/glance";
import { describeOverlap, OVERLAPS_AT_FIRST, type Overlap } from "@/lib/reviews/overlap";
import type { QueryOutput } from "../api/router-type";
import { findings } from "./findings";
import { html } from "./html";
import { CONTROL, ICON } from "./pieces";

export function glance(summary: Glance, content: QueryOutput<"review.version">, state: string, ofProject?: string[]) {
  const rows = glanceRowsOf(summary, mayRunCommands(state) ? content.acceptance : null, ofProject).map(
    ({ title, preview }) => html`
      <div class="border-t"><div class="glance-row">
        <span class="glance-title">${title}</span>
        <span class="min-w-0 flex-1 truncate text-muted">${preview}</span>
        ${CONTROL}
      </div></div>`,
  );
  return html`
    <div class="glance overflow-hidden rounded-lg border text-sm">
      <div class="glance-row bg-subtle">
        <span class="glance-title font-semibold!">At a glance</span>
        <span class="flex-1 text-muted">${describeMinutes(summary.minutes)}</span>
      </div>
      ${rows}
      <div class="*:rounded-none *:border-x-0 *:border-b-0">${findings(content, true)}</div>
    </div>`;
}

export function overlaps(all: Overlap[] = []) {
  if (all.length === 0) return;
  const rows = all.slice(0, OVERLAPS_AT_FIRST).map((overlap) => {
    const { before, after, rest } = describeOverlap(overlap);
    return html`<p class="not-first:mt-1">${before}<bdi class="font-medium">${overlap.title}</bdi>${after}${rest}.</p>`;
  });
  const rest = all.length - rows.length;
  return html`
    <div class="flex gap-2.5 rounded-lg bg-warning-soft px-3 py-2.5 text-sm">
      ${ICON}
      <div class="wrap-anywhere min-w-0">${rows}${rest > 0 && html`<p class="mt-1 font-medium">${rest} more</p>`}</div>
    </div>`;
}
