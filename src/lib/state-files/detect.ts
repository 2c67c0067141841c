import { objectIn } from "@/lib/platform/loose";

/** Any one of these keys marks the kind, so that a file that lacks another is still told what it lacks. */
const MARKS = {
  dev_flow: ["schemaVersion", "taskId", "history", "configSnapshot"],
  interview: ["answers"],
  agent_state: ["active_task_id", "touched_files", "next_action"],
  task_board: ["tasks"],
};

export type StateKind = keyof typeof MARKS;

/** The kind with the most marks. An interview may hold any other field, so it wins a tie. */
export function kindOf(value: unknown): StateKind | null {
  if (Array.isArray(value)) return "task_board";
  const count = (kind: StateKind) => MARKS[kind].filter((key) => Object.hasOwn(objectIn(value), key)).length;
  const kinds: StateKind[] = ["interview", "dev_flow", "agent_state", "task_board"];
  const best = kinds.reduce((most, kind) => (count(kind) > count(most) ? kind : most));
  return count(best) > 0 ? best : null;
}
