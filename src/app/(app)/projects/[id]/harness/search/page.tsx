"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Search, SearchX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { Marked } from "@/components/activity/search/marked";
import { trpc } from "@/components/platform/data/trpc";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { Link } from "@/components/platform/ui/link";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { Section } from "@/components/platform/ui/settings";
import { countOf } from "@/lib/platform/text/count";
import { useStudio, useStudioUrls } from "../studio";

export default function SearchResults() {
  const { worktree } = useStudio();
  const { toFile } = useStudioUrls();
  const query = useSearchParams().get("q")?.trim() ?? "";
  const search = useQuery(
    trpc.harness.search.queryOptions(
      { worktreeId: worktree.id, query },
      { enabled: query !== "", placeholderData: keepPreviousData, staleTime: 0, refetchOnWindowFocus: false },
    ),
  );
  const { data } = search;
  if (!query)
    return (
      <EmptyState icon={Search} title="Search the harness">
        Type above to find words in any of its files, or in their paths.
      </EmptyState>
    );
  if (!data) return <NotLoaded query={search} height="h-40" />;
  if (data.files.length === 0)
    return (
      <EmptyState icon={SearchX} title="Nothing matches">
        The search looks for the exact phrase on one line. Try fewer words.
      </EmptyState>
    );
  return (
    <Section
      title={`${data.hasMore ? "The first " : ""}${countOf(data.files.length, "file")}`}
      description={data.hasMore && "Add a word to narrow it down."}
    >
      {data.files.map(({ path, count, lines }) => (
        <div key={path}>
          <div className="flex items-baseline justify-between gap-3">
            <Link href={toFile({ path })} data-row className="wrap-anywhere font-medium hover:underline">
              {path}
            </Link>
            {count > lines.length && <span className="shrink-0 text-faint text-xs">{countOf(count, "line")}</span>}
          </div>
          {lines.map(({ line, before, match, after }) => (
            <Link
              key={line}
              href={toFile({ path, line })}
              className="-mx-2 flex gap-3 rounded-md px-2 py-1 touch:py-2 font-mono text-muted text-xs hover:bg-subtle"
            >
              <span className="w-8 shrink-0 text-right text-faint">{line}</span>
              <span className="wrap-anywhere line-clamp-3 min-w-0">
                <Marked parts={[before, match, after].map((text, index) => ({ text, match: index === 1 }))} />
              </span>
            </Link>
          ))}
        </div>
      ))}
    </Section>
  );
}
