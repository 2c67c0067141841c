import { useMutation } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { useNames } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Select } from "@/components/platform/ui/field";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { SearchInput } from "@/components/platform/ui/search-input";
import { OnlineBadge, worktreeLabel } from "../parts/checkouts";
import type { Studio } from "../studio";
import { useStudioUrls } from "../studio";

function SearchBox() {
  const router = useRouter();
  const { to } = useStudioUrls();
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

export function Toolbar({ checkouts, checkout, worktree }: Pick<Studio, "checkouts" | "checkout" | "worktree">) {
  const names = useNames();
  const query = useSearchParams();
  const rescan = useMutation(trpc.checkout.rescan.mutationOptions());
  // A closed list does not show its group's label.
  const hasSeveralRepositories = checkouts.some(({ repository }) => repository !== checkout.repository);
  function choose(at: string) {
    history.pushState(null, "", `?${new URLSearchParams({ ...Object.fromEntries(query), at })}`);
  }
  return (
    <>
      <Select
        aria-label="Worktree"
        className="flex-1 basis-32 md:max-w-72 md:flex-none md:basis-auto"
        value={worktree.id}
        onChange={({ target }) => choose(target.value)}
      >
        {checkouts.map(({ id, ownerId, repository, machine, path, online, worktrees }) => (
          <optgroup key={id} label={`${repository} on ${machine}: ${path}${online ? "" : " (offline)"}`}>
            {worktrees.map((each) => (
              <option key={each.id} value={each.id}>
                {hasSeveralRepositories && `${repository} · `}
                {worktreeLabel(each)} · {names.get(ownerId)}
              </option>
            ))}
          </optgroup>
        ))}
      </Select>
      <span className="flex max-md:hidden">
        <OnlineBadge online={checkout.online} />
      </span>
      <p className="min-w-0 flex-1 truncate text-faint text-sm max-xl:hidden">
        {checkout.machine}
        {worktree.scannedAt && (
          <>
            {" · scanned "}
            <RelativeTime date={worktree.scannedAt} />
          </>
        )}
      </p>
      <div className="flex flex-1 basis-full gap-2 md:ml-auto md:max-w-72 md:basis-48">
        <SearchBox />
        <Button
          size="icon"
          icon={RefreshCw}
          aria-label="Refresh harness status"
          title="Refresh harness status"
          busy={rescan.isPending}
          disabledReason={!checkout.online && "This checkout is offline."}
          onClick={() => rescan.mutate({ id: checkout.id })}
        />
      </div>
      <ErrorNotice error={rescan.error} className="basis-full" />
    </>
  );
}
