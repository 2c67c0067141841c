import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from "react";
import { numbered } from "@/components/harness/change-sets/diff-layout";
import type { Notes } from "@/components/harness/change-sets/diff-line";
import { usePeople } from "@/components/identity/project/people";
import type { FileDiff } from "@/lib/harness/change-sets/diff";
import { memoizeWeak } from "@/lib/platform/memoize";
import { quoteOfLine } from "@/lib/reviews/comments/line-quote";
import type { DiscussionState } from "../../discussion/use-discussion";

const linesOf = memoizeWeak(({ rows }: FileDiff) => numbered(rows));

/**
 * Maps line threads to diff rows, and reports their positions to the discussion. When two versions are compared, the
 * old side is not the change set's base, so it cannot be commented on.
 */
export function useLineNotes(files: FileDiff[], discussion: DiscussionState, isBetweenVersions: boolean): Notes[] {
  const { mayWrite } = usePeople();
  const { passages, carried, version, active, actions, setLinePlaces } = discussion;
  /** `line` is in the version on the screen: null if it is not there, and undefined until that is known. */
  const onLines = passages.flatMap(({ id, anchor, ...rest }) => {
    if (!anchor?.file) return [];
    const line = rest.version === version ? anchor.file.line : carried?.[id]?.line;
    return { ...anchor.file, id, line, isOpen: !("resolvedById" in rest && rest.resolvedById) };
  });
  // A draft changes on every keystroke, but its position does not.
  const key = onLines.map(({ id, line, isOpen }) => `${id} ${line} ${isOpen}`).join();
  // biome-ignore lint/correctness/useExhaustiveDependencies: `key` stands for `onLines`.
  const placed = useMemo(() => {
    return onLines.map(({ path, side, ...thread }) => {
      const file = files.find((each) => each.path === path);
      const isShown = file && thread.line && (side === "after" || !isBetweenVersions);
      return {
        ...thread,
        file,
        row: isShown ? linesOf(file).find((each) => each[side] === thread.line)?.index : undefined,
      };
    });
  }, [files, key, isBetweenVersions]);

  useLayoutEffect(() => {
    // A line that this view merely hides must not be marked outdated.
    const known = placed.filter(({ line, row }) => line === null || row !== undefined);
    setLinePlaces(new Map(known.map(({ id, row }) => [id, row === undefined ? null : { start: row, end: row + 1 }])));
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
            latest.current.beginDraft(
              { quote: quoteOfLine(line.row[1]), prefix: "", suffix: "", start: 0, file: at },
              false,
            );
          },
        };
      }),
    [files, placed, activeId, actions, mayWrite, isBetweenVersions],
  );
}
