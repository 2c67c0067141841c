import { Search } from "lucide-react";
import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { useEffect, useRef } from "react";
import { Input } from "@/components/ui/field";
import { useShortcut } from "@/components/ui/use-shortcut";
import { LONGEST_QUERY } from "@/lib/limits";
import { useAddresses } from "../studio";

const PAUSE_MS = 150;

export function SearchBox() {
  const router = useRouter();
  const { to } = useAddresses();
  const isSearching = usePathname().endsWith("/search");
  const query = useSearchParams().get("q") ?? "";
  const box = useRef<HTMLInputElement>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useShortcut("/", () => box.current?.focus());
  useEffect(() => {
    if (box.current && box.current !== document.activeElement) box.current.value = query;
  }, [query]);
  useEffect(() => () => clearTimeout(timer.current), []);

  function search(q: string) {
    clearTimeout(timer.current);
    const address = to("/search", { q: q.trim() });
    timer.current = setTimeout(
      () => (isSearching ? history.replaceState(null, "", address) : router.push(address)),
      PAUSE_MS,
    );
  }
  return (
    <search className="relative flex min-w-0 flex-1 items-center">
      <Search className="pointer-events-none absolute left-2.5 text-faint" />
      <Input
        ref={box}
        type="search"
        aria-label="Search the harness"
        placeholder="Search the harness"
        maxLength={LONGEST_QUERY}
        className="pl-8"
        onChange={({ target }) => search(target.value)}
      />
    </search>
  );
}
