import clsx from "clsx";
import { Search } from "lucide-react";
import { useEffect, useRef } from "react";
import { MAX_QUERY_LENGTH } from "@/lib/platform/limits";
import { Input } from "./field";
import { useShortcut } from "./use-shortcut";

const TYPING_PAUSE_MS = 120;

type SearchInputProps = {
  label: string;
  placeholder: string;
  /** The query in the URL. */
  query: string;
  /** Called at each pause in typing. */
  onSearch: (query: string) => void;
  className: string;
};

/** A page's own search box, which `/` opens. */
export function SearchInput({ label, placeholder, query, onSearch, className }: SearchInputProps) {
  const box = useRef<HTMLInputElement>(null);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  useShortcut("/", () => box.current?.select());
  useEffect(() => () => clearTimeout(pause.current), []);
  useEffect(() => {
    // Do not overwrite the box while the user types, because the URL lags behind.
    if (box.current && box.current !== document.activeElement) box.current.value = query;
  }, [query]);
  return (
    <span className={clsx("relative flex items-center", className)}>
      <Search className="pointer-events-none absolute left-2 text-faint" />
      <Input
        ref={box}
        type="search"
        aria-label={label}
        placeholder={placeholder}
        maxLength={MAX_QUERY_LENGTH}
        defaultValue={query}
        className="pl-7.5 text-sm"
        onChange={({ target }) => {
          clearTimeout(pause.current);
          pause.current = setTimeout(() => onSearch(target.value.trim()), TYPING_PAUSE_MS);
        }}
      />
    </span>
  );
}
