import { Button } from "./button";
import { Notice } from "./notice";
import { Skeleton } from "./skeleton";

/** Stands in for a small part of a page while its query loads, and says so if that fails. */
export function NotLoaded({ query }: { query: { error: { message: string } | null; refetch(): unknown } }) {
  if (!query.error) return <Skeleton className="h-10" />;
  return (
    <Notice tone="danger" action={<Button onClick={() => query.refetch()}>Try again</Button>}>
      {query.error.message}
    </Notice>
  );
}
