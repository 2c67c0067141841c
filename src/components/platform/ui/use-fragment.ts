import { useSyncExternalStore } from "react";

function onHashChange(notify: () => void) {
  addEventListener("hashchange", notify);
  return () => removeEventListener("hashchange", notify);
}

/** What follows the "#", which no proxy or log ever sees. Undefined until the page has hydrated. */
export const useFragment = () =>
  useSyncExternalStore(
    onHashChange,
    () => location.hash.slice(1),
    () => undefined,
  );
