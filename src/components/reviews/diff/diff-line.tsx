import { MessageSquare } from "lucide-react";
import { type MouseEvent, useMemo } from "react";
import { type LineLook, lineHtml } from "@/lib/platform/diff/markup";
import type { Painted } from "@/lib/platform/diff/painted";
import type { Line } from "@/lib/platform/diff/shape";
import type { Notes } from "./types";

type DiffLineProps<File> = { file: File; line: Line; painted: Painted; side?: LineLook["side"]; notes?: Notes<File> };

/** Styled in diff.css, because a page can have thousands of lines. */
export function DiffLine<File>({ file, line, painted, side, notes }: DiffLineProps<File>) {
  const { index, sign } = line;
  const mayComment = notes?.mayComment(file, line);
  const html = useMemo(
    () => ({ __html: lineHtml(line, painted, { side, mayComment }) }),
    [line, painted, side, mayComment],
  );
  const isDuplicate = side === "before" && sign === " ";
  const ids = isDuplicate ? undefined : notes?.byLine.get(index);
  const onClick = ({ target }: MouseEvent) =>
    (target as Element).matches("button.diff-numbers") && notes?.onComment(file, line, painted[0]);
  return (
    <div
      className="diff-line"
      data-sign={sign}
      data-noted={ids ? "" : undefined}
      aria-current={(ids && index === notes?.activeLine) || undefined}
    >
      {/* biome-ignore lint/a11y: the click is that of the button inside. */}
      {/* biome-ignore lint/security/noDangerouslySetInnerHtml: `lineHtml` escapes the text. */}
      <div className="contents" onClick={onClick} dangerouslySetInnerHTML={html} />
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
