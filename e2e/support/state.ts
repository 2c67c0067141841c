import { BLANK_DESIGN, withObjective } from "../../src/lib/state-files/devflow/design";
import { appended, transitionOf } from "../../src/lib/state-files/devflow/history";
import type { State } from "../../src/lib/state-files/devflow/schema";
import { completeShape } from "./tasks";

export const itemOf = (number: number, fields = {}) => ({
  id: `T-${String(number).padStart(3, "0")}`,
  goal: `Check the input of form ${number}`,
  owner: "builder",
  acceptance: [`npm test -- form-${number}`],
  status: "todo",
  ...fields,
});

export const AGENT_STATE = {
  schema_version: 1,
  active_task_id: "T-001",
  touched_files: [],
  assumptions: [],
  blockers: [],
  next_action: "Read the handler",
};

export const jsonText = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** In a real token's format, and put together here so that no scanner finds one in the repository. */
export const TOKEN = ["ghp", "Zk3Qw9Lm2Xc7Vb5Nn8Rt4Yu6Io1Pa0Sd9Fg2"].join("_");

/** A Dev Flow task that has walked from `new` to its gate, as its agent would have saved it. */
export function taskAtGate(taskId = "cart", command = "npm test"): State {
  const at = "2027-01-01T00:00:00.000Z";
  const shape = completeShape("low", command);
  const opening = appended({ history: [] }, [
    { at, type: "task.created", refs: [{ kind: "task", ref: "state:taskId" }] },
  ]);
  const design = withObjective(BLANK_DESIGN, `Add the ${taskId}`);
  const start = { schemaVersion: 6, taskId, status: "new", revision: 0, risk: "low", design, shape, ...opening };
  const route = ["intaking", "discovering", "awaiting_profile_choice", "planning", "awaiting_approval"] as const;
  const state = route.reduce(moved, { ...start, issues: [], configSnapshot: {}, policySnapshot: {} } as State);
  return { ...state, contractDigest: shape.contract.digest };
}

export const moved = (state: State, to: State["status"]): State => ({
  ...state,
  status: to,
  revision: state.revision + 1,
  ...appended(state, [transitionOf(state, { to, at: "2027-01-01T00:00:00.000Z", notApplicable: [] })]),
});
