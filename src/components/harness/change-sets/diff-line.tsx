import { MessageSquare } from "lucide-react";
import { useMemo } from "react";
import { Revealed } from "@/components/platform/ui/revealed";
import { changedWords } from "@/lib/harness/change-sets/words";
import type { Line } from "./diff-layout";

/** What a review adds to a file's diff. */
export interface Notes {
  /** The ids of the threads and drafts on each row. */
  byRow: Map<number, string[]>;
  activeRow: number | undefined;
  mayComment(line: Line): boolean;
  onComment(line: Line): void;
  onOpen(ids: string[]): void;
}

/** Computes the word diff only when a line renders, so that a long diff opens quickly. */
function words({ row: [sign, text], counterpart }: Line) {
  if (counterpart === undefined) return <Revealed text={text} />;
  const marks = sign === "+" ? changedWords(counterpart, text, "after") : changedWords(text, counterpart, "before");
  return [0, ...marks].map((start, index) => {
    const Part = index % 2 ? "b" : "span";
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one line have no identity but their order.
      <Part key={index}>
        <Revealed text={text.slice(start, marks[index])} />
      </Part>
    );
  });
}

type DiffLineProps = { line: Line | undefined; side?: "before" | "after"; notes?: Notes };

/** Without `side`, shows both line numbers. Styled in diff.css, because a page can have thousands of lines. */
export function DiffLine({ line, side, notes }: DiffLineProps) {
  const text = useMemo(() => line && words(line), [line]);
  if (!line) return <div className="diff-line" data-sign="" />;
  const { index, row, before, after } = line;
  const isDuplicate = side === "before" && row[0] === " ";
  const ids = isDuplicate ? undefined : notes?.byRow.get(index);
  const numbers = side ? (
    <span>{line[side]}</span>
  ) : (
    [before, after].map((number, at) => <span key={at ? "after" : "before"}>{number}</span>)
  );
  return (
    <div
      className="diff-line"
      data-sign={row[0]}
      data-noted={ids ? "" : undefined}
      aria-current={(ids && index === notes?.activeRow) || undefined}
    >
      {notes?.mayComment(line) ? (
        <button
          type="button"
          className="diff-numbers"
          tabIndex={-1}
          aria-label={`Remark on ${after ? `line ${after}` : `removed line ${before}`}`}
          onClick={() => notes.onComment(line)}
        >
          {numbers}
        </button>
      ) : (
        <span className="diff-numbers">{numbers}</span>
      )}
      <code>{text}</code>
      {ids && (
        <button
          type="button"
          className="diff-note"
          aria-label="Open the thread on this line"
          onClick={() => notes?.onOpen(ids)}
        >
          <MessageSquare className="size-3.5" />
          {ids.length > 1 && ids.length}
        </button>
      )}
    </div>
  );
}
