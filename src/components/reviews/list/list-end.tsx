import { Button } from "@/components/platform/ui/button";
import { LoadFailure } from "@/components/platform/ui/load-failure";
import { Skeleton } from "@/components/platform/ui/skeleton";

interface List {
  error: { message: string } | null;
  isPending: boolean;
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage(): unknown;
  refetch(): unknown;
}

/** Shown after a list's rows: loading placeholders, an error, or a "Show more" button. */
export function ListEnd({ list, what = "The reviews" }: { list: List; what?: string }) {
  if (list.error) return <LoadFailure what={what} error={list.error} retry={list.refetch} />;
  if (list.isPending) {
    return ["w-2/5", "w-3/5", "w-1/3"].map((width) => (
      <div key={width} className="gutter flex flex-col gap-2.5 border-b py-3.5">
        <Skeleton className={`ml-7 h-3.5 ${width}`} />
        <Skeleton className="ml-7 h-3 w-1/4" />
      </div>
    ));
  }
  return (
    list.hasNextPage && (
      <Button className="mx-auto my-5" busy={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
        Show more
      </Button>
    )
  );
}
