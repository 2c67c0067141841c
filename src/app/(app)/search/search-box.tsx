import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useDebounced } from "@/components/activity/search/use-search";
import { isComposing } from "@/components/platform/ui/keys";
import { useShortcut } from "@/components/platform/ui/use-shortcut";
import { MAX_QUERY_LENGTH } from "@/lib/platform/limits";

/** Writes the query to the URL when typing pauses, and updates the box when something else changes the URL. */
export function SearchBox({ q, onChange }: { q: string; onChange: (text: string) => void }) {
  const box = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(q);
  const debounced = useDebounced(typed);
  const submit = useEffectEvent((text: string) => text !== q && onChange(text));
  useEffect(() => void submit(debounced), [debounced]);
  const showQuery = useEffectEvent((text: string) => text !== debounced && setTyped(text));
  // biome-ignore lint/correctness/useExhaustiveDependencies: `q` can lag behind the address, and only says when to read it.
  useEffect(() => void showQuery(new URLSearchParams(location.search).get("q") ?? ""), [q]);
  useShortcut("/", () => box.current?.select());
  return (
    <label className="gutter flex items-center gap-3 border-b focus-within:shadow-[inset_0_-1px_var(--color-accent)]">
      <Search className="text-faint" />
      <input
        ref={box}
        type="search"
        dir="auto"
        aria-label="Search"
        placeholder="Search reviews, comments and tasks…"
        // biome-ignore lint/a11y/noAutofocus: the page is for nothing else until there is a query.
        autoFocus={q === ""}
        autoComplete="off"
        maxLength={MAX_QUERY_LENGTH}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={({ key, nativeEvent }) => {
          if (isComposing(nativeEvent) || (key !== "Enter" && key !== "ArrowDown")) return;
          document.querySelector<HTMLElement>("[data-row]")?.focus();
        }}
        className="h-12 min-w-0 flex-1 text-lg outline-none"
      />
    </label>
  );
}
