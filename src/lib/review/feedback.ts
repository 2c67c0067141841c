import type { CommentView } from "../comment/comment";
import { isOpen, type Thread, threadsOf } from "../comment/threads";
import { type Anchor, type FileLine, locate } from "../markdown/anchor";
import { currentVersion, type ReviewInfo } from "./review";

interface Discussion {
  review: ReviewInfo;
  comments: CommentView[];
  /** The current version as the reviewers saw it, in which their quoted passages are found. */
  renderedText: () => string;
  nameOf: (userId: string) => string;
}

const quoted = (text: string) => text.trim().replace(/^/gm, "> ");
const inFileOrder = (a: Thread, b: Thread) =>
  (a.first.anchor?.file?.path ?? "").localeCompare(b.first.anchor?.file?.path ?? "");
const onLine = ({ path, side, line }: FileLine, version: number) =>
  `On ${path}, line ${line} ${side === "after" ? `as version ${version} has it` : "before the change"}:`;
const hanging = (text: string) => text.replace(/\n/g, "\n   ");

/**
 * The reviewers' words, for the agent: the notes that went with decisions, then the open threads in document order.
 * A request for changes carries every open thread; any other outcome, those that the agent has not been sent.
 */
export function feedbackOf({ review, comments, renderedText, nameOf }: Discussion): string {
  const sentBack = review.versions
    .slice(0, -1)
    .findLast(({ votes }) => votes.some(({ decision }) => decision === "change_requested"));
  const isNew = ({ version }: CommentView) => version > (sentBack?.number ?? 0);
  const said = (comment: CommentView) =>
    `${nameOf(comment.authorId)}${comment.byAgent ? "'s agent" : ""}: ${comment.body}`;

  const startOf = (anchor: Anchor | null) => anchor && (anchor.file?.line ?? locate(renderedText(), anchor)?.start);

  const all = threadsOf(comments);
  const notes = all.filter((thread) => thread.first.decision && isNew(thread.first) && !isOpen(thread));
  const placed = all
    .filter(
      (thread) =>
        isOpen(thread) && (review.state === "change_requested" || [thread.first, ...thread.replies].some(isNew)),
    )
    .map((thread) => ({ thread, start: startOf(thread.first.anchor) }))
    .sort(
      (a, b) =>
        inFileOrder(a.thread, b.thread) || (a.start ?? Number.MAX_SAFE_INTEGER) - (b.start ?? Number.MAX_SAFE_INTEGER),
    );

  function describe({ first, replies }: Thread, isOutdated: boolean): string {
    const { anchor, suggestion } = first;
    const where = isOutdated
      ? `On this passage of version ${first.version}, which has changed since:`
      : "On this passage:";
    const lines = anchor ? [anchor.file ? onLine(anchor.file, first.version) : where, quoted(anchor.quote)] : [];
    if (suggestion === "") lines.push(`${nameOf(first.authorId)} suggests removing it.`);
    else if (suggestion) lines.push(`${nameOf(first.authorId)} suggests replacing it with:`, quoted(suggestion));
    return [...lines, ...[first, ...replies].filter(({ body }) => body).map(said)].join("\n");
  }

  const threads = placed.map(
    ({ thread, start }, index) => `${index + 1}. ${hanging(describe(thread, start === undefined))}`,
  );
  const heading = threads.length > 0 ? [`Open comments on version ${currentVersion(review).number}:`] : [];
  return [...notes.map(({ first }) => said(first)), ...heading, ...threads].join("\n\n");
}
