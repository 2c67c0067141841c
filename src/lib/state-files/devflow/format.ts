import type { Format } from "../format";
import { checkState } from "./check";
import type { State } from "./schema";

export const DEV_FLOW: Format<State> = {
  name: "dev-flow",
  check: ({ value }) => checkState(value),
  content: "credentials",
  takesYaml: true,
};

export const TASKS_FOLDER = ".codex/tasks";
export const taskFileOf = (taskId: string) => `${TASKS_FOLDER}/${taskId}/state.yaml`;

/** A task's file in its own folder, which Dev Flow loads only under the task's id. */
export const devFlowFormatOf = (taskId: string): Format<State> => ({
  ...DEV_FLOW,
  check(document) {
    const faults = DEV_FLOW.check(document);
    if (faults.length > 0 || (document.value as State).taskId === taskId) return faults;
    return [{ pointer: "/taskId", message: "This must be the name of the file's folder." }];
  },
});
