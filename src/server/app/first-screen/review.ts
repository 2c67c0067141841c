// Chooses what a review's first screen holds. It draws only on the answers that go into the same page.

import { openingViewOf } from "@/lib/app/first-screen";
import { foldsFindings } from "@/lib/reviews/findings-view";
import type { KindName } from "@/lib/reviews/kinds/traits";
import { NO_COMMANDS, summaryOfCommands } from "@/lib/tasks/results/commands";
import type { FirstQuery, QueryName, QueryOutput } from "../api/router-type";
import { files } from "./files";
import { findings } from "./findings";
import { type Body, frame } from "./frame";
import { glance, overlaps } from "./glance";
import { html, type Markup } from "./html";
import { CONTROL, ICON, placeholder } from "./pieces";
import { request } from "./request";
import { documentStart, summaryStart } from "./text";

type AnswerTo = <Name extends QueryName>(name: Name) => QueryOutput<Name> | undefined;

interface Shown {
  review: QueryOutput<"review.get">;
  /** The version's Markdown, or how that differs `from` the one that the reader saw last. */
  text: Markup;
  from?: number;
  hasHeadings: boolean;
  answerTo: AnswerTo;
}

const notice = (height: string) => html`<div class="rounded-lg bg-subtle ${height}"></div>`;

function commands({ results, notRun }: QueryOutput<"result.get">) {
  const summary = summaryOfCommands(results ?? [], notRun);
  if (!summary) return html`<p class="text-muted text-sm">${NO_COMMANDS}</p>`;
  const isOpen = summary.worst !== "passed";
  const rows = isOpen ? [...(results ?? []), ...notRun] : [];
  return html`
    <div class="rounded-lg border text-sm">
      <div class="flex gap-2 px-3 py-2 touch:py-3">
        ${ICON}<span class="flex-1 font-medium">${summary.text}</span>
        ${CONTROL}
      </div>
      ${rows.map(() => html`<div class="border-t py-2.5 pl-9">${placeholder("h-3 w-40")}</div>`)}
    </div>`;
}

const documentBody = ({ text, from, hasHeadings }: Shown): Body => ({
  parts: [documentStart(text)],
  hasOutline: hasHeadings && !from,
});

function diffBody({ text, from, answerTo }: Shown, between: Body["parts"], controls?: string): Body | undefined {
  const diff = answerTo("diff.get");
  if (!diff) return;
  const parts = [summaryStart(text), ...between, diff.files.length > 0 && files(diff, from, controls)];
  return { parts, isWide: true, hasOutline: true };
}

function resultBody(shown: Shown) {
  const result = shown.answerTo("result.get");
  if (!result) return;
  // The notice that says so has to come before any of the code.
  if (shown.review.state === "pending" && (result.isMerged || result.hasNewerCommit)) return;
  return diffBody(shown, [
    Boolean(result.results || shown.review.taskId) && commands(result),
    result.isPrivate && notice("h-25 md:h-15"),
    Boolean(shown.answerTo("diff.get")?.same?.files) && notice("h-20 md:h-10"),
  ]);
}

/** What became of an applied change set fills the top of its page, and is not among the answers. */
function changeSetBody(shown: Shown) {
  const { application, state } = shown.review;
  const controls = state === "pending" ? "md:min-h-7 md:touch:min-h-10" : undefined;
  return application ? undefined : diffBody(shown, [notice("h-11.5 md:h-15")], controls);
}

const BODIES: { [Kind in KindName]?: (shown: Shown) => Body | undefined } = {
  plan: documentBody,
  result: resultBody,
  exemption: resultBody,
  change_set: changeSetBody,
};

function findingsAtEachWidth(content: QueryOutput<"review.version">, kind: KindName) {
  const [onPhone, onDesktop] = [foldsFindings(kind, true), foldsFindings(kind, false)];
  if (onPhone === onDesktop) return findings(content, onPhone);
  return html`
    <div class="contents md:hidden">${findings(content, onPhone)}</div>
    <div class="contents max-md:hidden">${findings(content, onDesktop)}</div>`;
}

/** Nothing where the live page would open on something else. */
export function reviewScreen(answers: FirstQuery[]) {
  const answerTo = ((name) => answers.find((each) => each.name === name)?.data) as AnswerTo;
  const [review, content, comparison] = [answerTo("review.get"), answerTo("review.version"), answerTo("review.diff")];
  if (!review || !content || review.versions.some(({ erased }) => erased)) return;
  const { versions, kind } = review;
  const { from } = openingViewOf(review);
  const text = from ? comparison : content;
  const body = text && BODIES[kind]?.({ review, text, from, hasHeadings: content.outline.length > 2, answerTo });
  if (!body) return;
  const above = [
    from !== undefined && notice("h-20 md:h-15"),
    versions.at(-1)?.lacksEdits !== undefined && notice("h-25 md:h-15"),
    request(review),
    overlaps(answerTo("plan.overlaps")),
    content.glance
      ? glance(content.glance, content, review.state, answerTo("task.settings")?.acceptanceCommands)
      : findingsAtEachWidth(content, kind),
    content.hidden > 0 && notice("h-15 md:h-10"),
    from !== undefined &&
      html`<p class="flex h-8 touch:h-11 items-center text-muted text-sm">From version ${from} to version ${versions.length}</p>`,
  ];
  return frame(review, { ...body, parts: [...above, ...body.parts] });
}
