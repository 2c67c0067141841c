import { z } from "zod";
import type { ContentRef, Decider } from "@/lib/platform/events/decider";
import { Refusal } from "@/lib/platform/refusal";
import { orList } from "@/lib/platform/text/english";
import type { Problem } from "@/lib/platform/validation/finding";
import { type Rule, rulesOn, validate } from "@/lib/platform/validation/pipeline";
import { pointerTo, schemaRule } from "@/lib/platform/validation/schema";
import { outgoing } from "@/lib/platform/workflow/graph";
import { resolve } from "@/lib/platform/workflow/resolve";
import { CHAIN_ROLES, type ChainRole, ROLE_CHAIN, TOOL_ROLES } from "@/lib/platform/workflow/role-chain";
import { ROUTING_RULES } from "@/lib/reviews/validation/routing";

const MAX_HAND_OFFS = 500;

interface Step {
  from: ChainRole;
  to: ChainRole;
}

type HandOffEvent = { type: "handoff.recorded"; noteRef: ContentRef | null } & Step;

/** A task's hand-offs. The stream has the task's id. */
interface HandOffs {
  steps: (Step & { at: string; userId: string; noteRef: ContentRef | null })[];
}

interface Position {
  holder: ChainRole;
  reviewed: boolean;
}

const START: Position = { holder: ROLE_CHAIN.start, reviewed: false };

/** The work counts as reviewed from when the reviewer hands it to the architect until the next hand-off. */
const after = ({ from, to }: Step): Position => ({
  holder: to,
  reviewed: from === "reviewer" && to === "architect",
});

function nextRoles({ holder: stage, reviewed }: Position): ChainRole[] {
  const occasions = new Set(outgoing(ROLE_CHAIN, stage).map(({ on }) => on));
  return [...occasions].flatMap((on) => {
    const resolution = resolve(ROLE_CHAIN, { stage, on, holds: () => reviewed });
    return resolution.type === "move" ? [resolution.edge.to] : [];
  });
}

/** Who has the task now, and whom they may hand it to. */
export function standingAfter(steps: Step[]) {
  const last = steps.at(-1);
  const position = last ? after(last) : START;
  return { holder: position.holder, next: nextRoles(position) };
}

function* inconsistencies(steps: Step[]): Iterable<Problem> {
  let position = START;
  for (const [index, step] of steps.entries()) {
    const next = nextRoles(position);
    if (step.from !== position.holder || !next.includes(step.to)) {
      const message = `The task is with ${position.holder}, who can hand it to ${orList.format(next)}.`;
      yield { severity: "error", message, location: { pointer: pointerTo([index]) } };
      return;
    }
    position = after(step);
  }
}

const role = z.enum(CHAIN_ROLES, {
  error: ({ input }) =>
    TOOL_ROLES.some((tool) => tool === input)
      ? `${input} is a tool role. It serves the whole project, and stays outside a task's chain.`
      : `A role is ${orList.format(CHAIN_ROLES)}.`,
});

const HISTORY_RULES: Rule<Step[]>[] = [
  ...rulesOn(() => ROLE_CHAIN, ROUTING_RULES),
  schemaRule(
    "schema.hand-off",
    z.array(z.object({ from: role, to: role })).max(MAX_HAND_OFFS, `A task takes ${MAX_HAND_OFFS} hand-offs at most.`),
  ),
  { id: "hand-off-history", layer: "semantic", check: inconsistencies },
];

/** "Project Manager" and "project_manager" both name project-manager. */
const roleNamed = (name: string) =>
  name
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, "-") as ChainRole;

interface HandOffCommand {
  from?: string;
  to: string;
  noteRef: ContentRef | null;
}

export const handOffDecider: Decider<HandOffs, HandOffCommand, HandOffEvent> = {
  decide(state, { from, to, noteRef }) {
    const steps = state?.steps ?? [];
    const last = steps.at(-1);
    const step = { from: from ? roleNamed(from) : standingAfter(steps).holder, to: roleNamed(to) };
    const isRepeat = last?.to === step.to && last.noteRef === noteRef && (!from || last.from === step.from);
    if (isRepeat) return [];
    const [fault] = validate([...steps, step], HISTORY_RULES).findings;
    if (fault) throw new Refusal(fault.layer === "semantic" ? "conflict" : "invalid", fault.message);
    return [{ type: "handoff.recorded", ...step, noteRef }];
  },

  evolve: (state, { from, to, noteRef }, { at, actor }) => ({
    steps: [...(state?.steps ?? []), { from, to, noteRef, at, userId: actor.userId }],
  }),
};
