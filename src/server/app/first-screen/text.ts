// The start of a version's Markdown, or of its comparison with an earlier version.
import { withoutFolded } from "@/lib/platform/markdown/front-matter";
import { openingOf } from "@/lib/platform/markdown/opening";
import { html, type Markup } from "./html";
import { placeholder } from "./pieces";

/** In characters: more than a screen holds, and more than shows of a summary. */
const LENGTHS = { document: 2_500, summary: 600 };

export function documentStart(rendered: Markup) {
  const opening = openingOf(withoutFolded(rendered.html), LENGTHS.document);
  const rest = ["w-full", "w-11/12", "w-3/5"].map((width) => placeholder(`mt-3 h-4 ${width}`));
  return html`<div><div class="md">${opening}</div>${!opening.isWhole && rest}</div>`;
}

export const summaryStart = (rendered: Markup) => html`
  <div class="clamped max-w-[46rem]">
    <div class="md">${openingOf(rendered.html, LENGTHS.summary)}</div>
  </div>`;
