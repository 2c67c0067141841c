// A diff can have half a million lines, so each part is put on the page only when somebody could want it.

import { startTransition, useEffect, useRef, useState } from "react";
import { createStore } from "@/components/platform/data/store";
import { shortcutKeyOf } from "@/components/platform/ui/keys";
import { LINES_AT_ONCE } from "@/lib/reviews/diff-view";

export const ROW_HEIGHT = 20;

/** Rows that are filled in unasked, and once the browser's Find is opened, which can match only what is on the page. */
const FILLED_IN = { unasked: 600, forFind: 30_000 };
const STEP = { rows: 300, ms: 100 };

/** How many rows from the top are due, wherever the reader is. */
const reach = createStore(LINES_AT_ONCE);

/** For the viewer to call once. */
export function useFillIn() {
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    function fillTo(rows: number) {
      clearTimeout(timer);
      if (reach.get() >= rows) return;
      timer = setTimeout(() => {
        reach.set(reach.get() + STEP.rows);
        fillTo(rows);
      }, STEP.ms);
    }
    const onKeyDown = (event: KeyboardEvent) =>
      shortcutKeyOf(event) === "f" && (event.ctrlKey || event.metaKey) && fillTo(FILLED_IN.forFind);
    fillTo(FILLED_IN.unasked);
    addEventListener("keydown", onKeyDown);
    return () => {
      clearTimeout(timer);
      removeEventListener("keydown", onKeyDown);
      reach.set(LINES_AT_ONCE);
    };
  }, []);
}

/** Whether a part with this many rows `above` it should be rendered. Give its placeholder the ref. Once due, it stays so. */
export function useDue(above: number, isWanted = false) {
  const ref = useRef<HTMLDivElement>(null);
  const [isDue, setDue] = useState(above < LINES_AT_ONCE);
  if (isWanted && !isDue) setDue(true);
  useEffect(() => {
    if (isDue || !ref.current) return;
    const show = () => startTransition(() => setDue(true));
    const observer = new IntersectionObserver((entries) => entries.some((each) => each.isIntersecting) && show(), {
      rootMargin: "1200px 0px",
    });
    observer.observe(ref.current);
    const checkReach = () => above < reach.get() && show();
    checkReach();
    const unsubscribe = reach.subscribe(checkReach);
    return () => {
      observer.disconnect();
      unsubscribe();
    };
  }, [isDue, above]);
  return [isDue, ref] as const;
}
