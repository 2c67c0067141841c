// The first files of a diff, as components/reviews/diff draws them.
import { type Section, sectionsOf } from "@/lib/platform/diff/layout";
import { digitsOf, lineHtml } from "@/lib/platform/diff/markup";
import type { Painted } from "@/lib/platform/diff/painted";
import { linesOf } from "@/lib/platform/diff/shape";
import { countOf } from "@/lib/platform/text/count";
import { GROUPS, groupsOf } from "@/lib/reviews/diff-groups";
import * as labels from "@/lib/reviews/diff-labels";
import { ROWS_OF_A_HEADER, startsFolded } from "@/lib/reviews/diff-view";
import type { QueryOutput } from "../api/router-type";
import { html, type Markup } from "./html";
import { badge, CONTROL, counts, ICON, placeholder, withCode } from "./pieces";

type Diff = NonNullable<QueryOutput<"diff.get">>;
type File = Diff["files"][number];

/** As many rows as fit under the heading in a tall window. */
const ROWS = 45;

function header(file: File) {
  const cut = file.path.lastIndexOf("/") + 1;
  return html`
    <div class="diff-header">
      <div class="flex min-w-0 flex-1 items-center gap-2 py-2 pl-3 max-sm:gap-1 max-sm:pl-2">
        ${CONTROL}
        <span class="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1">
          <span class="wrap-anywhere min-w-0 font-mono text-sm max-sm:text-xs">
            <span class="text-muted">${file.path.slice(0, cut)}</span>
            <span class="inline-block font-semibold">${file.path.slice(cut)}</span>
          </span>
          ${labels.badgesOf(file).map(({ tone, label }) => badge(tone, label))}
          <span class="wrap-anywhere min-w-0 text-faint text-xs empty:hidden">${labels.asideOf(file)}</span>
        </span>
        ${counts(file)}
      </div>
      <span class="w-11 shrink-0 sm:w-[5.375rem]"></span>
    </div>`;
}

const remark = (text: string, tone = "text-muted") => html`
  <p class="flex gap-2 border-t px-3 py-1.5 text-sm ${tone}">
    ${ICON}<span class="wrap-anywhere min-w-0">${withCode(text)}</span>
  </p>`;

const remarks = ({ reason, settled, passage, unseen, shape }: File, isOpen: boolean) => [
  reason && remark(reason, settled ? undefined : "bg-warning-soft font-medium text-warning"),
  reason && settled && remark(labels.SETTLED[settled], "text-success"),
  isOpen && passage && remark(`The plan: ${labels.plainPassage(passage.text)}`),
  isOpen && unseen && remark(labels.describeUnseen(unseen, shape)),
];

const fold = ({ lines }: Section) => html`
  <p class="flex h-7 touch:h-11 items-center bg-subtle pl-8.5 font-sans text-faint">
    ${countOf(lines[0]?.omitted ?? lines.length, "unchanged line")}
  </p>`;

function paintedLineOf({ first }: Diff, { id }: File, index: number) {
  const at = first.ranges.findIndex(([file, start, end]) => file === id && start <= index && index < end);
  return first.lines[at]?.[index - (first.ranges[at]?.[1] ?? 0)] as Painted | undefined;
}

/** Stops after `room` rows, or at the first line that did not come with the list. A file that is cut leaves no room. */
function linesIn(diff: Diff, file: File, room: number) {
  const lines = linesOf(file.shape);
  const rows: Markup[] = [];
  const finish = (left: number) => ({
    markup: html`<div class="diff-lines" translate="no" style="--digits:${digitsOf(lines)}">${rows}</div>`,
    left,
  });
  for (const section of sectionsOf(lines)) {
    if (section.kind !== "shown") rows.push(fold(section));
    for (const line of section.kind === "shown" ? section.lines : []) {
      const painted = rows.length < room && paintedLineOf(diff, file, line.index);
      if (!painted) {
        rows.push(html`<div class="diff-waiting h-20"></div>`);
        return finish(0);
      }
      rows.push(html`<div class="diff-line" data-sign="${line.sign}">${{ html: lineHtml(line, painted) }}</div>`);
    }
  }
  return finish(room - rows.length);
}

function cardsOf(diff: Diff) {
  const cards: Markup[] = [];
  let room = ROWS;
  for (const { name, files } of groupsOf(diff.files)) {
    for (const file of files) {
      if (room <= 0) return [...cards, placeholder("h-9")];
      const title = file === files[0] && GROUPS[name];
      const isOpen = !startsFolded(file);
      const lines = isOpen && file.shape ? linesIn(diff, file, room) : undefined;
      room = (lines?.left ?? room) - ROWS_OF_A_HEADER;
      const heading = html`
        <h3 class="mt-1 mb-2 flex gap-2 text-sm">
          <span class="font-semibold ${name === "departure" && "text-warning"}">${title}</span>
          <span class="text-faint tabular-nums">${files.length.toLocaleString("en")}</span>
        </h3>`;
      cards.push(html`
        ${title && heading}
        <div class="diff-file">${header(file)}${remarks(file, isOpen)}${lines?.markup}</div>`);
    }
  }
  return cards;
}

/** `from` is the version that it is compared with, if any. `controls` are the classes that keep room for more controls. */
export const files = (diff: Diff, from?: number, controls = "") => html`
  <div class="flex flex-col gap-1.5 md:mt-1 md:gap-3">
    <div class="flex flex-wrap items-center gap-x-3 gap-y-2 xl:min-h-8 ${controls}">
      <h2 class="font-semibold">${countOf(diff.files.length, "file")} ${labels.captionOf(from)}</h2>
      ${counts(labels.totalsOf(diff.files))}
    </div>
    <div>${cardsOf(diff)}</div>
  </div>`;
