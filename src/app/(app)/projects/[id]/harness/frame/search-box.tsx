import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { SearchInput } from "@/components/platform/ui/search-input";
import { useAddresses } from "../studio";

export function SearchBox() {
  const router = useRouter();
  const { to } = useAddresses();
  const isSearching = usePathname().endsWith("/search");
  const search = (q: string) =>
    isSearching ? history.replaceState(null, "", to("/search", { q })) : router.push(to("/search", { q }));
  const label = "Search the harness";
  return (
    <SearchInput
      label={label}
      placeholder={label}
      query={useSearchParams().get("q") ?? ""}
      onSearch={search}
      className="min-w-0 flex-1"
    />
  );
}
