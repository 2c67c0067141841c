import { UnfoldVertical } from "lucide-react";
import {
  type KeyboardEvent,
  type MouseEvent,
  memo,
  startTransition,
  useEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import type { Row } from "@/lib/harness/change-sets/diff";
import { countOf } from "@/lib/platform/text/count";
import { chunksOf, numbered, type Pair, pairsOf, sectionsOf } from "./diff-layout";
import { DiffLine, type Notes } from "./diff-line";
import "./diff.css";

const ROW_HEIGHT = 20;
/** This many rows are rendered gradually after the first paint, so that the browser's Find can match them. */
const FILLED_IN = 12_000;
const MS_PER_ROW = 0.4;
const AT_ONCE = 80;

type ChunkProps = {
  pairs: Pair[];
  /** How many rows the page has above it. */
  above: number;
  notes?: Notes;
};

const Chunk = memo(function Chunk({ pairs, above, notes }: ChunkProps) {
  const ref = useRef<HTMLDivElement>(null);
  const [isDue, setDue] = useState(above < AT_ONCE);
  useEffect(() => {
    if (isDue || !ref.current) return;
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setDue(true),
      { rootMargin: "600px" },
    );
    observer.observe(ref.current);
    const timer =
      above < FILLED_IN ? setTimeout(() => startTransition(() => setDue(true)), 300 + above * MS_PER_ROW) : undefined;
    return () => {
      observer.disconnect();
      clearTimeout(timer);
    };
  }, [isDue, above]);
  const isShown = isDue || pairs.some((pair) => pair.some((line) => line && notes?.byRow.has(line.index)));
  const height = `${pairs.length * ROW_HEIGHT}px`;
  if (!isShown) return <div ref={ref} style={{ height }} />;
  return (
    <div className="[content-visibility:auto]" style={{ containIntrinsicHeight: `auto ${height}` }}>
      {pairs.map(([left, right], _, [first]) =>
        first?.length === 1 ? (
          <DiffLine key={left?.index} line={left} notes={notes} />
        ) : (
          <div key={(left ?? right)?.index} className="grid grid-cols-2 divide-x">
            <DiffLine line={left} side="before" notes={notes} />
            <DiffLine line={right} side="after" notes={notes} />
          </div>
        ),
      )}
    </div>
  );
});

const buttonsIn = (element: HTMLElement) => [...element.querySelectorAll<HTMLElement>("button.diff-numbers")];

/** The file is one stop for Tab, and the arrow keys go from line to line. */
function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = buttonsIn(event.currentTarget);
  buttons[buttons.indexOf(event.target as HTMLElement) + step]?.focus();
}

/** A line number is too small to tap, so on touch screens the whole line is the target. */
function tapLine({ target, nativeEvent }: MouseEvent) {
  const element = target as HTMLElement;
  if ((nativeEvent as PointerEvent).pointerType !== "touch" || element.closest("button") || getSelection()?.toString())
    return;
  const line = element.closest(".diff-line");
  (line?.querySelector<HTMLElement>(".diff-note") ?? line?.querySelector("button"))?.click();
}

type DiffLinesProps = { path: string; rows: Row[]; isSplit: boolean; above: number; notes?: Notes };

export function DiffLines({ path, rows, isSplit, above, notes }: DiffLinesProps) {
  const [opened, setOpened] = useState<number[]>([]);
  const lines = useMemo(() => numbered(rows), [rows]);
  const pinned = [...(notes?.byRow.keys() ?? [])].join();
  const parts = useMemo(() => {
    let count = above;
    return sectionsOf(lines, pinned ? pinned.split(",").map(Number) : [], opened).flatMap((section) =>
      Array.isArray(section)
        ? chunksOf(pairsOf(section, isSplit)).map((pairs) => {
            count += pairs.length;
            return {
              start: (pairs[0]?.[0] ?? pairs[0]?.[1])?.index ?? 0,
              count: 0,
              pairs,
              above: count - pairs.length,
            };
          })
        : { ...section, pairs: [] as Pair[], above: 0 },
    );
  }, [lines, pinned, opened, isSplit, above]);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form's controls.
    <div
      role="group"
      aria-label={`Lines of ${path}`}
      tabIndex={notes ? 0 : undefined}
      className="overflow-clip rounded-b-xl font-mono text-xs leading-5 -outline-offset-2"
      style={{ "--digits": `${Math.max(2, `${rows.length}`.length)}ch` } as object}
      onKeyDown={notes && moveFocus}
      onClick={notes && tapLine}
    >
      {parts.map(({ start, count, pairs, above }) =>
        count > 0 ? (
          <button
            key={`fold ${start}`}
            type="button"
            className="flex h-7 touch:h-11 w-full items-center gap-2 bg-subtle px-3 font-sans text-faint -outline-offset-2 hover:text-accent"
            onClick={() => setOpened([...opened, start])}
          >
            <UnfoldVertical className="size-3.5" />
            Show {countOf(count, "unchanged line")}
          </button>
        ) : (
          <Chunk key={start} pairs={pairs} above={above} notes={notes} />
        ),
      )}
    </div>
  );
}
