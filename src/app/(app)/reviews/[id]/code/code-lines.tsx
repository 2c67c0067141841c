import { memo, useEffect, useLayoutEffect, useMemo, useRef } from "react";
import { usePeople } from "@/components/identity/project/people";
import { Notice } from "@/components/platform/ui/notice";
import { DiffLine } from "@/components/reviews/diff/diff-line";
import { moveFocus, tapLine } from "@/components/reviews/diff/line-events";
import type { Notes } from "@/components/reviews/diff/types";
import { ROW_HEIGHT, useDue, useFillIn } from "@/components/reviews/diff/use-due";
import type { ReviewDetail } from "@/components/reviews/queries";
import type { Painted } from "@/lib/platform/diff/painted";
import { countOf } from "@/lib/platform/text/count";
import { CHUNK } from "@/lib/reviews/diff-view";
import { lineActions } from "../discussion/line-actions";
import type { DiscussionState } from "../discussion/use-discussion";

type File = { path: string; lines: Painted[] };
type FileNotes = Notes<File>;

type PartProps = { file: File; start: number; first: number; last: number; notes: FileNotes };

/** Some of a file's rows. They are drawn from the named lines outwards. */
const Part = memo(function Part({ file, start, first, last, notes }: PartProps) {
  const rows = useMemo(
    () =>
      file.lines.slice(start, start + CHUNK).map((painted, at) => ({
        painted,
        line: { index: start + at, sign: " " as const, before: null, after: start + at + 1 },
      })),
    [file, start],
  );
  const distance = Math.max(0, start - first, first - start - CHUNK);
  const [isDue, ref] = useDue(distance * 2, distance < CHUNK);
  if (!isDue) return <div ref={ref} className="diff-waiting" style={{ minHeight: rows.length * ROW_HEIGHT }} />;
  return rows.map(({ line, painted }) => (
    <div key={line.index} className={line.after >= first && line.after <= last ? "diff-named" : undefined}>
      <DiffLine file={file} line={line} painted={painted} side="after" notes={notes} />
    </div>
  ));
});

/** The open threads and drafts on this file, of any version that has the same commit. */
function useNotes({ path }: File, { versions }: ReviewDetail, discussion: DiscussionState): FileNotes {
  const { mayWrite } = usePeople();
  const { passages, version, activeId } = discussion;
  const commitOf = (number: number) => versions[number - 1]?.base?.commit;
  const placed = passages.flatMap(({ id, anchor, ...rest }) => {
    const isHere = anchor?.file?.path === path && commitOf(rest.version) === commitOf(version);
    const isResolved = "resolvedById" in rest && rest.resolvedById;
    return isHere && anchor.file && !isResolved ? { id, index: anchor.file.line - 1 } : [];
  });
  const latest = useRef(discussion);
  useEffect(() => {
    latest.current = discussion;
  });
  // A draft changes on every keystroke, but its position does not.
  const key = placed.map(({ id }) => id).join();
  // biome-ignore lint/correctness/useExhaustiveDependencies: `key` stands for `placed`.
  return useMemo(() => {
    const byLine = new Map<number, string[]>();
    for (const { id, index } of placed) byLine.set(index, [...(byLine.get(index) ?? []), id]);
    const activeLine = placed.find(({ id }) => id === activeId)?.index;
    return { byLine, activeLine, mayComment: () => mayWrite, ...lineActions(latest) };
  }, [key, activeId, mayWrite]);
}

type Props = { file: File; named?: string | null; review: ReviewDetail; discussion: DiscussionState };

/** `named` is "42" or "10-20". */
export function CodeLines({ file, named, review, discussion }: Props) {
  const [from = 0, to = from] = /^\d+(?:-\d+)?$/.test(named ?? "") ? (named ?? "").split("-").map(Number) : [];
  const { length } = file.lines;
  const [first, last] = Math.min(from, to) > length ? [0, 0] : [Math.min(from, to), Math.max(from, to)];
  const notes = useNotes(file, review, discussion);
  const frame = useRef<HTMLDivElement>(null);
  useFillIn();
  useLayoutEffect(() => {
    const line = first > 0 && frame.current?.querySelector(".diff-named");
    if (line) scrollBy(0, line.getBoundingClientRect().top - innerHeight / 3);
  }, [first]);

  const starts = Array.from({ length: Math.ceil(length / CHUNK) }, (_, at) => at * CHUNK);
  return (
    <>
      {from > 0 && first === 0 && (
        <Notice tone="warning" className="m-3">
          There is no line {from}: the file has {countOf(length, "line")} at this commit.
        </Notice>
      )}
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form's controls. */}
      <div
        ref={frame}
        role="group"
        aria-label={`Lines of ${file.path}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys go from here to its lines.
        tabIndex={0}
        dir="ltr"
        className="diff-lines"
        style={{ "--digits": `${`${Math.max(10, length)}`.length}ch` } as object}
        onKeyDown={moveFocus}
        onClick={tapLine}
      >
        {starts.map((start) => (
          <Part key={start} file={file} start={start} first={first} last={last} notes={notes} />
        ))}
      </div>
    </>
  );
}
