import type { Edge, Workflow } from "./graph";

export const CHAIN_ROLES = ["project-manager", "architect", "coder", "reviewer", "gate-reviewer"] as const;
export type ChainRole = (typeof CHAIN_ROLES)[number];

/** These serve the whole project, and never take a task's hand-off. */
export const TOOL_ROLES = ["translator", "harness-engineer"] as const;

/** `reviewed`: the reviewer has handed the work on since the coder last had it. */
type ChainFact = "reviewed";

const edge = (
  from: ChainRole,
  to: ChainRole,
  on: "forward" | "rework" | "gate",
  condition: Partial<Pick<Edge<ChainRole, ChainFact>, "guards" | "unless">> = {},
): Edge<ChainRole, ChainFact> => ({ id: `${from}>${to}:${on}`, from, to, on, guards: [], unless: [], ...condition });

/** Project manager, architect, coder, reviewer, architect, project manager. The gate reviewer is an optional detour. */
export const ROLE_CHAIN: Workflow<ChainRole, ChainFact> = {
  name: "Role chain",
  start: "project-manager",
  ends: ["project-manager"],
  stages: CHAIN_ROLES,
  edges: [
    edge("project-manager", "architect", "forward"),
    edge("architect", "coder", "forward", { unless: ["reviewed"] }),
    edge("coder", "reviewer", "forward"),
    edge("reviewer", "architect", "forward"),
    edge("architect", "project-manager", "forward", { guards: ["reviewed"] }),
    edge("reviewer", "coder", "rework"),
    edge("architect", "coder", "rework", { guards: ["reviewed"] }),
    edge("project-manager", "gate-reviewer", "gate"),
    edge("gate-reviewer", "project-manager", "forward"),
  ],
};
