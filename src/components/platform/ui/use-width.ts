import { useSyncExternalStore } from "react";

/** A hook that tells whether the window is at least this wide. */
function widthFrom(rem: number) {
  const query = () => matchMedia(`(width >= ${rem}rem)`);
  function subscribe(onChange: () => void) {
    const list = query();
    list.addEventListener("change", onChange);
    return () => list.removeEventListener("change", onChange);
  }
  return () => useSyncExternalStore(subscribe, () => query().matches);
}

/** Tailwind's `md`. */
export const useHasSidebar = widthFrom(48);

/** Tailwind's `xl`, from which a discussion fits beside its document. */
export const useIsWide = widthFrom(80);
