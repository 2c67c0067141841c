import { useEffect, useMemo, useState } from "react";
import { type Pair, pairsOf, sectionsOf, type Unfolded } from "@/lib/platform/diff/layout";
import { digitsOf } from "@/lib/platform/diff/markup";
import { type Line, linesOf } from "@/lib/platform/diff/shape";
import { CHUNK } from "@/lib/reviews/diff-view";
import { Chunk } from "./chunk";
import { Fold } from "./fold";
import { moveFocus, tapLine } from "./line-events";
import { useLineStore } from "./line-store";
import type { DiffFile, Notes } from "./types";
import { useKept } from "./use-kept";

/** Of a new change or a fold, this many lines are fetched before the page moves. */
const FETCHED_AHEAD = 600;

const indexesOf = (lines: Line[]) => lines.slice(0, FETCHED_AHEAD).map(({ index }) => index);

/** Keeps a live file's last change on the screen until the lines of its next have come, so that nothing jumps. */
function useArrived(latest: DiffFile, unfolded: Unfolded[]) {
  const store = useLineStore();
  const [arrived, setArrived] = useState(latest);
  useEffect(() => {
    if (latest.id === arrived.id) return;
    let isCurrent = true;
    const shown = sectionsOf(linesOf(latest.shape), [], unfolded).filter(({ kind }) => kind === "shown");
    // After a failure the chunks ask again, and show the error.
    const show = () => isCurrent && setArrived(latest);
    store.load(latest.id, indexesOf(shown.flatMap(({ lines }) => lines))).then(show, show);
    return () => {
      isCurrent = false;
    };
  }, [store, latest, arrived, unfolded]);
  return arrived;
}

type FileLinesProps = { file: DiffFile; isSplit: boolean; above: number; notes?: Notes };

export function FileLines({ file: latest, isSplit, above, notes }: FileLinesProps) {
  const store = useLineStore();
  const [unfolded, setUnfolded] = useKept<Unfolded[]>(`unfolded ${latest.path}`, []);
  const file = useArrived(latest, unfolded);
  const lines = useMemo(() => linesOf(file.shape), [file.shape]);
  const pinned = [...(notes?.byLine.keys() ?? [])].join();
  const sections = useMemo(
    () =>
      sectionsOf(lines, pinned ? pinned.split(",").map(Number) : [], unfolded).map((section) => {
        const chunks: Pair[][] = [];
        const pairs = section.kind === "shown" ? pairsOf(section.lines, isSplit) : [];
        for (let at = 0; at < pairs.length; at += CHUNK) chunks.push(pairs.slice(at, at + CHUNK));
        return { section, chunks };
      }),
    [lines, pinned, unfolded, isSplit],
  );

  function unfold(some: Line[]) {
    const show = () => setUnfolded((others) => [...others, [some[0]?.before ?? 0, some.at(-1)?.before ?? 0]]);
    store.load(file.id, indexesOf(some)).then(show, show);
  }

  let rows = above;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form's controls.
    <div
      role="group"
      aria-label={`Lines of ${file.path}`}
      tabIndex={notes ? 0 : undefined}
      className="diff-lines"
      translate="no"
      style={{ "--digits": digitsOf(lines) } as object}
      onKeyDown={notes && moveFocus}
      onClick={notes && tapLine}
    >
      {sections.flatMap(({ section, chunks }, at) => {
        // Numbers in the base hold while the change grows, so the same elements stay on the page.
        const key = section.lines[0]?.before ?? `at ${at}`;
        if (section.kind !== "shown") {
          const ends = { isFirst: at === 0, isLast: at === sections.length - 1 };
          return <Fold key={key} section={section} {...ends} onUnfold={unfold} />;
        }
        return chunks.map((pairs, part) => {
          rows += pairs.length;
          // biome-ignore lint/suspicious/noArrayIndexKey: the chunks of a section have no identity but their order.
          return <Chunk key={`${key} ${part}`} file={file} pairs={pairs} above={rows - pairs.length} notes={notes} />;
        });
      })}
    </div>
  );
}
