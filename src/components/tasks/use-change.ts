import { useMutation } from "@tanstack/react-query";
import { api, codeOf } from "@/components/platform/data/trpc";
import { refreshTask } from "./task-detail";

/** Runs a task mutation. It stays pending until the task is refetched, after a success or a conflict. */
export function useChange(id: string) {
  return useMutation({
    mutationFn: (call: (verbs: typeof api.task) => Promise<unknown>) => call(api.task),
    onSettled: (_, error) => (!error || codeOf(error) === "CONFLICT") && refreshTask(id),
  });
}
