import { type Edge, outgoing, type Workflow } from "./graph";

interface Situation<Stage extends string, Fact extends string> {
  stage: Stage;
  on: string;
  holds(fact: Fact): boolean;
}

type Resolution<Stage extends string, Fact extends string> =
  | { type: "move"; edge: Edge<Stage, Fact> }
  /** `unmet` is what stood in the way of the first candidate, and is empty when there was none. */
  | { type: "stay"; unmet: Fact[] };

/** Takes the first edge, in the order of `compareEdges`, whose condition holds. It evaluates, and never executes. */
export function resolve<Stage extends string, Fact extends string>(
  workflow: Workflow<Stage, Fact>,
  { stage, on, holds }: Situation<Stage, Fact>,
): Resolution<Stage, Fact> {
  let firstUnmet: Fact[] | undefined;
  for (const edge of outgoing(workflow, stage).filter((candidate) => candidate.on === on)) {
    const unmet = [...edge.guards.filter((fact) => !holds(fact)), ...edge.unless.filter((fact) => holds(fact))];
    if (unmet.length === 0) return { type: "move", edge };
    firstUnmet ??= unmet;
  }
  return { type: "stay", unmet: firstUnmet ?? [] };
}
