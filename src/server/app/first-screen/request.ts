import { withInvisiblesNamed } from "@/lib/platform/text/printable";
import { describeRest, REQUEST_GAPS, startOfRequest } from "@/lib/reviews/request";
import type { QueryOutput } from "../api/router-type";
import { html } from "./html";

export function request({ request: shown }: QueryOutput<"review.get">) {
  const first = shown?.entries[0];
  if (!first) return shown?.gap ? html`<p class="text-faint text-sm">${REQUEST_GAPS[shown.gap]}</p>` : undefined;
  return html`
    <div class="rounded-lg bg-subtle px-3 py-2 text-sm">
      <p class="flex justify-between pr-5 text-muted"><span class="font-medium">Request</span>${describeRest(shown.entries)}</p>
      <p dir="auto" class="wrap-anywhere mt-0.5 line-clamp-3">${withInvisiblesNamed(startOfRequest(first))}</p>
    </div>`;
}
