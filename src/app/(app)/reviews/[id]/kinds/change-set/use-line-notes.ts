import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from "react";
import { type Line, numbered } from "@/components/changes/diff-layout";
import type { Notes } from "@/components/changes/diff-line";
import { usePeople } from "@/components/project/people";
import type { FileDiff } from "@/lib/changes/diff";
import { clip } from "@/lib/clip";
import type { Anchor, FileLine } from "@/lib/markdown/anchor";
import { printable } from "@/lib/printable";
import { remembered } from "@/lib/remembered";
import type { DiscussionState } from "../../discussion/use-discussion";

const linesOf = remembered(({ rows }: FileDiff) => numbered(rows));
const quoteOf = ({ row: [, text] }: Line) => (text.trim() ? clip(printable(text), 1000) : "(an empty line)");

/** The same words on the same side, nearest to where they were. An empty line is known by its number alone. */
function rowOf(lines: Line[], quote: string, { side, line: number }: FileLine) {
  const distance = (line: Line) => Math.abs((line[side] ?? 0) - number);
  const alike = lines.filter(
    (line) => line[side] && quoteOf(line) === quote && (distance(line) === 0 || line.row[1].trim()),
  );
  return alike.sort((a, b) => distance(a) - distance(b))[0]?.index;
}

/**
 * Puts the discussion's line threads on the files' rows, and tells the discussion which it found.
 * Between two versions, the old side is not the change set's own, so it takes no comments.
 */
export function useLineNotes(files: FileDiff[], discussion: DiscussionState, isBetweenVersions: boolean): Notes[] {
  const { mayWrite } = usePeople();
  const { onLines, active, actions, setLinePlaces } = discussion;
  // A draft changes with every key, but its place does not.
  const key = onLines.map(({ id, isOpen }) => `${id} ${isOpen}`).join();
  // biome-ignore lint/correctness/useExhaustiveDependencies: `key` stands for `onLines`.
  const placed = useMemo(() => {
    function place({ quote, file: at }: Anchor) {
      const file = files.find(({ path }) => path === at?.path);
      const isComparable = at?.side === "after" || !isBetweenVersions;
      return { file, row: file && at && isComparable ? rowOf(linesOf(file), quote, at) : undefined };
    }
    return onLines.map(({ id, anchor, isOpen }) => ({ id, isOpen, ...place(anchor) }));
  }, [files, key, isBetweenVersions]);

  useLayoutEffect(() => {
    setLinePlaces(new Map(placed.map(({ id, row }) => [id, row === undefined ? null : { start: row, end: row + 1 }])));
  }, [placed, setLinePlaces]);
  const showActive = useEffectEvent(() => {
    if (placed.some(({ id }) => id === active?.id))
      document.querySelector(".diff-line[aria-current]")?.scrollIntoView({ block: "center" });
  });
  useEffect(() => {
    if (active && !active.isOpened) showActive();
  }, [active]);

  const latest = useRef(discussion);
  useEffect(() => {
    latest.current = discussion;
  });
  const activeId = active?.id;
  return useMemo(
    () =>
      files.map((file) => {
        const own = placed.filter((each) => each.file === file && (each.isOpen || each.id === activeId));
        const byRow = new Map<number, string[]>();
        for (const { id, row } of own) if (row !== undefined) byRow.set(row, [...(byRow.get(row) ?? []), id]);
        return {
          byRow,
          activeRow: own.find(({ id }) => id === activeId)?.row,
          mayComment: ({ after }) => mayWrite && (after !== null || !isBetweenVersions),
          onOpen: (ids) => actions.open(ids[(ids.indexOf(activeId ?? "") + 1) % ids.length] as string),
          onComment(line) {
            const side = line.after ? "after" : "before";
            const at = { path: file.path, side, line: line[side] ?? 1 } as const;
            latest.current.beginDraft({ quote: quoteOf(line), prefix: "", suffix: "", start: 0, file: at }, false);
          },
        };
      }),
    [files, placed, activeId, actions, mayWrite, isBetweenVersions],
  );
}
