import { useMutation } from "@tanstack/react-query";
import { api, codeOf } from "@/components/platform/data/trpc";
import { refreshTask } from "./task-detail";

/** Runs a change to the task. It stays pending until the page shows the outcome, or what got there first. */
export function useChange(id: string) {
  return useMutation({
    mutationFn: (call: (verbs: typeof api.task) => Promise<unknown>) => call(api.task),
    onSettled: (_, error) => (!error || codeOf(error) === "CONFLICT") && refreshTask(id),
  });
}
