import { useSyncExternalStore } from "react";

/** What the page shows: a version, or how it differs `from` another, or the editor. */
export interface View {
  version: number;
  from?: number;
  isEditing?: boolean;
}

// Not `useSearchParams`, which follows a change of address one paint late: the old view must not show a new version.
function subscribe(onChange: () => void) {
  for (const type of ["popstate", "viewchange"]) window.addEventListener(type, onChange);
  return () => {
    for (const type of ["popstate", "viewchange"]) window.removeEventListener(type, onChange);
  };
}

/** The view, kept in the address: `?version=2&from=1&edit`. With no version it follows the latest. */
export function useView(latest: number, mayEdit: boolean) {
  const query = new URLSearchParams(useSyncExternalStore(subscribe, () => location.search));
  function versionAt(name: string) {
    const number = Number(query.get(name));
    return Number.isInteger(number) && number >= 1 && number <= latest ? number : undefined;
  }
  const version = versionAt("version") ?? latest;
  const from = versionAt("from");
  const view: View = { version, from: from === version ? undefined : from, isEditing: mayEdit && query.has("edit") };

  function show(next: View, how: "pushState" | "replaceState" = "pushState") {
    const parts = [
      next.version !== latest && `version=${next.version}`,
      next.from && `from=${next.from}`,
      next.isEditing && "edit",
    ].filter(Boolean);
    // The page's own turn to the changes must not lose the thread that a link names.
    const hash = how === "replaceState" ? location.hash : "";
    // Given its own state, Next's router stays out of it. Otherwise it would drop a navigation that is under way.
    history[how](
      how === "replaceState" ? history.state : null,
      "",
      location.pathname + (parts.length > 0 ? `?${parts.join("&")}` : "") + hash,
    );
    window.dispatchEvent(new Event("viewchange"));
  }
  return [view, show] as const;
}
