import { Button } from "./button";
import { Notice } from "./notice";
import { Skeleton } from "./skeleton";

type NotLoadedProps = { query: { error: { message: string } | null; refetch(): unknown }; height?: string };

/** A skeleton while a query loads, or its error if it fails. */
export function NotLoaded({ query, height = "h-10" }: NotLoadedProps) {
  if (!query.error) return <Skeleton className={height} />;
  return (
    <Notice tone="danger" action={<Button onClick={() => query.refetch()}>Try again</Button>}>
      {query.error.message}
    </Notice>
  );
}
