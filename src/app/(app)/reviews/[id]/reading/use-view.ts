import { useSyncExternalStore } from "react";
import { fileQuery } from "@/lib/reviews/code/address";

/** What the page shows: a version, or how it differs `from` another, or the editor. */
export interface View {
  version: number;
  from?: number;
  isEditing?: boolean;
  /** A file that the plan names, open at a line such as "42" or "10-20". */
  file?: string | null;
  line?: string | null;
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
  const view: View = {
    version,
    from: from === version ? undefined : from,
    isEditing: mayEdit && query.has("edit"),
    file: query.get("file"),
    line: query.get("line"),
  };

  function show(next: View, how: "pushState" | "replaceState" = "pushState") {
    const parts = [
      // A later version may have another commit.
      (next.version !== latest || next.file) && `version=${next.version}`,
      next.from && `from=${next.from}`,
      next.isEditing && "edit",
      next.file && fileQuery(next.file, next.line),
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
