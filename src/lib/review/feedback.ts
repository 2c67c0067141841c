import type { CommentView } from "../comment/comment";
import { isOpen, type Thread } from "../comment/threads";
import { type Anchor, type FileLine, locate } from "../markdown/anchor";
import { receivedWith, standingIn, threadsForAgent } from "./delivery";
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
 * A request for changes carries every open thread; any other outcome, those with a comment that the agent has not had.
 * `commentIds` names the comments that are news to it.
 */
export function feedbackOf({ review, comments, renderedText, nameOf }: Discussion) {
  const { number } = currentVersion(review);
  // Asking again about the same version gives its comments again.
  const received = receivedWith(review.versions.slice(0, -1), comments);
  const isNew = ({ id }: CommentView) => !received.has(id);
  const said = (comment: CommentView) =>
    `${nameOf(comment.authorId)}${comment.byAgent ? "'s agent" : ""}: ${comment.body}`;

  const startOf = (anchor: Anchor | null) => anchor && (anchor.file?.line ?? locate(renderedText(), anchor)?.start);

  const due = threadsForAgent(review.kind, comments).filter(
    (thread) => standingIn(thread).some(isNew) || (review.state === "change_requested" && isOpen(thread)),
  );
  const isNote = (thread: Thread) => standingIn(thread).at(-1)?.decision;
  const notes = due.filter(isNote).map(({ first }) => first);
  const placed = due
    .filter((thread) => !isNote(thread))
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
  const heading = threads.length > 0 ? [`Open comments on version ${number}:`] : [];
  const noted = notes.map((note) => (note.version < number ? `About version ${note.version}:\n` : "") + said(note));
  const included = [...notes, ...placed.flatMap(({ thread }) => [thread.first, ...thread.replies])];
  return {
    feedback: [...noted, ...heading, ...threads].join("\n\n") || undefined,
    commentIds: included.filter(isNew).map(({ id }) => id),
  };
}
