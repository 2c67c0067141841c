import { describeMinutes, type Glance, glanceRowsOf, mayRunCommands } from "@/lib/reviews/glance";
import { type Overlap, summaryOfOverlaps } from "@/lib/reviews/overlap";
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
  return html`
    <div class="glance-row rounded-lg bg-warning-soft text-sm">
      ${ICON}<span class="min-w-0 truncate font-medium">${summaryOfOverlaps(all)}</span>
    </div>`;
}
