import type { ComponentProps } from "react";
import { queryClient, trpc } from "@/components/platform/data/trpc";
import "@/components/tasks/task-detail";
import { Link } from "@/components/platform/ui/link";

/** Prefetches the task while its page's code loads. */
export function TaskLink({ id, ...props }: { id: string } & Omit<ComponentProps<typeof Link>, "href">) {
  const prefetch = () => queryClient.prefetchQuery(trpc.task.get.queryOptions({ id }));
  return <Link href={`/tasks/${id}`} data-row={id} onClick={prefetch} {...props} />;
}
