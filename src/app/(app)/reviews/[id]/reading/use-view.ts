import { useSyncExternalStore } from "react";

/** What the page shows: a version, or how it differs `from` another, or the editor. */
export interface View {
  version: number;
  from?: number;
  isEditing?: boolean;
}

// `useSearchParams` updates one paint late, which would briefly show a new version in the old view.
function subscribe(onChange: () => void) {
  for (const type of ["popstate", "viewchange"]) window.addEventListener(type, onChange);
  return () => {
    for (const type of ["popstate", "viewchange"]) window.removeEventListener(type, onChange);
  };
}

/** The view, stored in the URL: `?version=2&from=1&edit`. Without `version` it shows the latest. */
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
    // Keep the `#thread-…` fragment when the page switches to the diff by itself.
    const hash = how === "replaceState" ? location.hash : "";
    // Passing Next's own history state stops its router from reacting, which would cancel a navigation in progress.
    history[how](
      how === "replaceState" ? history.state : null,
      "",
      location.pathname + (parts.length > 0 ? `?${parts.join("&")}` : "") + hash,
    );
    window.dispatchEvent(new Event("viewchange"));
  }
  return [view, show] as const;
}
