import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from "react";
import { usePeople } from "@/components/identity/project/people";
import type { DiffFile, Notes } from "@/components/reviews/diff/types";
import { linesOf } from "@/lib/platform/diff/shape";
import { groupBy } from "@/lib/platform/group";
import { memoizeWeak } from "@/lib/platform/memoize";
import { lineActions } from "../../discussion/line-actions";
import type { DiscussionState } from "../../discussion/use-discussion";

const linesIn = memoizeWeak(({ shape }: DiffFile) => linesOf(shape));

/** The line may still have to be fetched. Gives a function that stops waiting for it. */
function revealActiveLine() {
  const observer = new MutationObserver(reveal);
  function reveal() {
    const line = document.querySelector(".diff-line[aria-current]");
    line?.scrollIntoView({ block: "center" });
    if (line) observer.disconnect();
  }
  observer.observe(document.body, { subtree: true, childList: true });
  reveal();
  return () => observer.disconnect();
}

/**
 * Maps line threads to diff rows, and reports their positions to the discussion. When two versions are compared, the
 * old side is not the diff's base, so it cannot be commented on.
 */
export function useLineNotes(files: DiffFile[], discussion: DiscussionState, isBetweenVersions: boolean) {
  const { mayWrite } = usePeople();
  const { passages, carried, version, active, setLinePlaces } = discussion;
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
      const file = files.find((each) => each.path === path && !each.isDropped);
      const isShown = file && thread.line && (side === "after" || !isBetweenVersions);
      return {
        ...thread,
        file,
        row: isShown ? linesIn(file).find((each) => each[side] === thread.line)?.index : undefined,
      };
    });
  }, [files, key, isBetweenVersions]);

  useLayoutEffect(() => {
    // A line that this view merely hides must not be marked outdated.
    const known = placed.filter(({ line, row }) => line === null || row !== undefined);
    setLinePlaces(new Map(known.map(({ id, row }) => [id, row === undefined ? null : { start: row, end: row + 1 }])));
  }, [placed, setLinePlaces]);
  const isOnALine = useEffectEvent(() => placed.some(({ id, row }) => id === active?.id && row !== undefined));
  useEffect(() => (active && !active.isOpened && isOnALine() ? revealActiveLine() : undefined), [active]);

  const latest = useRef(discussion);
  useEffect(() => {
    latest.current = discussion;
  });
  const activeId = active?.id;
  // Files with no thread share one value, so that a new thread renders only its own file again.
  const bare = useMemo<Notes>(
    () => ({
      byLine: new Map(),
      activeLine: undefined,
      mayComment: ({ isDropped }, { after }) => mayWrite && !isDropped && (after !== null || !isBetweenVersions),
      ...lineActions(latest),
    }),
    [mayWrite, isBetweenVersions],
  );
  return useMemo(() => {
    const shown = placed.filter(({ id, isOpen }) => isOpen || id === activeId);
    const noted = new Map<DiffFile | undefined, Notes>();
    for (const [file, own] of groupBy(shown, (each) => each.file)) {
      const byLine = new Map<number, string[]>();
      for (const { id, row } of own) if (row !== undefined) byLine.set(row, [...(byLine.get(row) ?? []), id]);
      noted.set(file, { ...bare, byLine, activeLine: own.find(({ id }) => id === activeId)?.row });
    }
    return (file: DiffFile) => noted.get(file) ?? bare;
  }, [placed, activeId, bare]);
}
