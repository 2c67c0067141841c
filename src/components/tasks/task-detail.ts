import { type Outputs, queryClient, trpc } from "@/components/platform/data/trpc";

export type TaskDetail = Outputs["task"]["get"];

/** Reads today's task again. How it stood at an earlier event does not change. */
export const refreshTask = (id: string) =>
  queryClient.invalidateQueries({ queryKey: trpc.task.get.queryKey({ id }), exact: true });
