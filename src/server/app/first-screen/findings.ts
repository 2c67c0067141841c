import { countOf } from "@/lib/platform/text/count";
import { describeLocation, type Finding } from "@/lib/platform/validation/finding";
import { mostSevereFirst, shownAtFirst } from "@/lib/reviews/findings-view";
import type { QueryOutput } from "../api/router-type";
import { html } from "./html";
import { CONTROL, ICON, placeholder, withCode } from "./pieces";

function row({ message, remedy, location, rule }: Finding, isOnPhone: boolean) {
  const place = [describeLocation(location), rule].filter(Boolean).join(" · ");
  return html`
    <div class="flex gap-2.5 border-t px-3 py-2 ${isOnPhone ? "" : "max-md:hidden"}">
      ${ICON}
      <div class="wrap-anywhere min-w-0 flex-1">
        <p>${withCode(message)} <span class="text-muted">${withCode(remedy ?? "")}</span></p>
        <p class="mt-0.5 flex flex-wrap items-baseline gap-x-2 text-faint text-xs">
          ${location.quote && html`<code class="line-clamp-2 min-w-0 font-mono text-ink">${location.quote}</code>`}
          <span class="min-w-0">${place}</span>
        </p>
      </div>
      ${location.quote && html`<span class="w-11 touch:w-13 shrink-0"></span>`}
    </div>`;
}

/** With `folds`, they take one row unless there is an error. */
export function findings({ findings, omitted }: QueryOutput<"review.version">, folds = false) {
  const ordered = mostSevereFirst(findings);
  const [first] = ordered;
  if (!first) return;
  const total = findings.length + omitted;
  const title = html`<span class="shrink-0 font-semibold">${countOf(total, "finding")}</span>`;
  if (folds && first.severity !== "error") {
    return html`
      <div class="flex items-center gap-2 rounded-lg border px-3 py-2 touch:py-3 text-sm">
        ${ICON}${title}
        <span class="min-w-0 flex-1 truncate text-muted">${withCode(first.message)}</span>
        ${CONTROL}
      </div>`;
  }
  const [onPhone, onDesktop] = [shownAtFirst(total, true), shownAtFirst(total, false)];
  const more = html`
    <div class="border-t p-2.5 touch:py-3.5 ${onDesktop < total ? "" : "md:hidden"}">${placeholder("h-3 w-20")}</div>`;
  return html`
    <div class="overflow-hidden rounded-lg border text-sm">
      <div class="bg-subtle px-3 py-2">${title}</div>
      ${ordered.slice(0, onDesktop).map((finding, at) => row(finding, at < onPhone))}
      ${onPhone < total && more}
    </div>`;
}
