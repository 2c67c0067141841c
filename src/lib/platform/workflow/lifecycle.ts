import type { Edge, Workflow } from "./graph";

/** The statuses that a task can be blocked from and resumed to, in the order that work passes through them. */
export const WORKING_STATUSES = [
  "intaking",
  "awaiting_intake_decision",
  "discovering",
  "awaiting_shape_decision",
  "awaiting_profile_choice",
  "planning",
  "awaiting_approval",
  "executing",
  "assuring",
] as const;
const TERMINAL_STATUSES = ["cancelled", "failed"] as const;
export const STOPPED_STATUSES = ["blocked", ...TERMINAL_STATUSES] as const;
export const STATUSES = ["new", ...WORKING_STATUSES, ...STOPPED_STATUSES] as const;

export type Status = (typeof STATUSES)[number];
export type WorkingStatus = (typeof WORKING_STATUSES)[number];

export const isTerminal = (status: Status) => status === "cancelled" || status === "failed";
export const isWaiting = (status: Status) => status.startsWith("awaiting_");
export const needsApproval = (status: Status) => status === "executing" || status === "assuring";
export const needsShape = (status: Status) =>
  status !== "intaking" && (WORKING_STATUSES as readonly Status[]).includes(status);

/** These follow from the state itself, and leave no evidence record. */
const STRUCTURAL_GUARDS = [
  "task_initialized",
  "resume_metadata_valid",
  "terminal_source_recorded",
  "gate_decision_valid",
] as const;

const EVIDENCED_GUARDS = [
  "effective_constraints_valid",
  "intake_complete",
  "routing_ready",
  "workspace_ready",
  "intake_reopened",
  "discovery_sufficient",
  "profile_selected",
  "contract_complete",
  "resume_reconciled",
  "approval_current",
] as const;

export type EvidencedGuard = (typeof EVIDENCED_GUARDS)[number];
export type Guard = EvidencedGuard | (typeof STRUCTURAL_GUARDS)[number];

export const leavesEvidence = (guard: Guard): guard is EvidencedGuard =>
  !(STRUCTURAL_GUARDS as readonly Guard[]).includes(guard);

type Exits = Partial<Record<Status, Guard[]>>;

const START: Guard[] = ["task_initialized", "effective_constraints_valid"];
const DISCOVER: Guard[] = ["intake_complete", "routing_ready", "workspace_ready"];
const PLAN: Guard[] = ["discovery_sufficient", "profile_selected"];
const RESUME: Guard[] = ["resume_metadata_valid", "resume_reconciled"];

const END: Exits = { cancelled: ["terminal_source_recorded"], failed: ["terminal_source_recorded"] };
const STOP: Exits = { ...END, blocked: ["resume_metadata_valid"] };
const REOPEN: Exits = { ...STOP, intaking: ["intake_reopened"] };

const EXITS: Record<Status, Exits> = {
  new: { ...STOP, intaking: START },
  intaking: { ...STOP, awaiting_intake_decision: [], discovering: DISCOVER },
  awaiting_intake_decision: { ...REOPEN, discovering: ["intake_complete"], planning: ["intake_complete", ...PLAN] },
  discovering: {
    ...REOPEN,
    awaiting_profile_choice: ["discovery_sufficient"],
    awaiting_shape_decision: [],
    awaiting_intake_decision: [],
  },
  awaiting_shape_decision: { ...REOPEN, discovering: [], awaiting_intake_decision: [], planning: PLAN },
  awaiting_profile_choice: { ...REOPEN, planning: ["profile_selected"], discovering: [] },
  planning: {
    ...REOPEN,
    awaiting_approval: [...PLAN, "contract_complete"],
    discovering: [],
    awaiting_intake_decision: [],
  },
  awaiting_approval: {
    ...REOPEN,
    executing: ["gate_decision_valid"],
    planning: ["gate_decision_valid"],
    cancelled: ["gate_decision_valid", "terminal_source_recorded"],
  },
  executing: { ...REOPEN, assuring: [], planning: [] },
  assuring: { ...REOPEN, planning: [] },
  blocked: {
    ...END,
    intaking: [...RESUME, ...START],
    awaiting_intake_decision: RESUME,
    discovering: [...RESUME, ...DISCOVER],
    awaiting_shape_decision: RESUME,
    awaiting_profile_choice: [...RESUME, "discovery_sufficient"],
    planning: [...RESUME, ...PLAN],
    awaiting_approval: [...RESUME, "contract_complete"],
    executing: [...RESUME, "approval_current"],
    assuring: RESUME,
  },
  cancelled: {},
  failed: {},
};

/** The guards of a move, or undefined if the lifecycle has no such move. */
export const guardsOf = (from: Status, to: Status): readonly Guard[] | undefined => EXITS[from][to];

const edgesFrom = (from: Status) =>
  STATUSES.flatMap((to): Edge<Status, Guard>[] => {
    const guards = guardsOf(from, to);
    return guards ? [{ id: `${from}>${to}`, from, to, on: to, guards, unless: [] }] : [];
  });

/** Dev Flow's task lifecycle. A move is asked for by its target. There is no "done": a successful task stays in `assuring`. */
export const LIFECYCLE: Workflow<Status, Guard> = {
  name: "Task lifecycle",
  start: "new",
  ends: ["assuring", ...TERMINAL_STATUSES],
  stages: STATUSES,
  edges: STATUSES.flatMap(edgesFrom),
};
