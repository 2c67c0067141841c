export interface Edge<Stage extends string = string, Fact extends string = string> {
  id: string;
  from: Stage;
  to: Stage;
  /** What must be asked for. Edges of one stage compete only if they share it. */
  on: string;
  /** The condition: all of `guards` hold, and none of `unless`. */
  guards: readonly Fact[];
  unless: readonly Fact[];
}

/** The order of `stages` and `edges` never affects a result. */
export interface Workflow<Stage extends string = string, Fact extends string = string> {
  name: string;
  start: Stage;
  /** Where work may end. Any other stage without a way out is a dead end. */
  ends: readonly Stage[];
  stages: readonly Stage[];
  edges: readonly Edge<Stage, Fact>[];
}

/** By code unit, so that the machine's locale does not matter. */
export const compareText = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);

const conditionSize = ({ guards, unless }: Edge) => guards.length + unless.length;

/** The order in which edges are tried: the most specific condition first, then by target, then by id. */
export const compareEdges = (a: Edge, b: Edge) =>
  conditionSize(b) - conditionSize(a) || compareText(a.to, b.to) || compareText(a.id, b.id);

export const outgoing = <Stage extends string, Fact extends string>(workflow: Workflow<Stage, Fact>, stage: Stage) =>
  workflow.edges.filter(({ from }) => from === stage).sort(compareEdges);

/** The distinct stages that each stage leads to, sorted. */
export function adjacencyOf<Stage extends string>({ stages, edges }: Workflow<Stage>): Map<Stage, Stage[]> {
  const targets = new Map(stages.toSorted(compareText).map((stage) => [stage, new Set<Stage>()]));
  for (const { from, to } of edges) if (targets.has(to)) targets.get(from)?.add(to);
  return new Map([...targets].map(([stage, next]) => [stage, [...next].sort(compareText)]));
}

/** The stages that can be reached from `origin`, itself included, whatever the conditions. */
export function reachableFrom<Stage extends string>(workflow: Workflow<Stage>, origin: Stage): Set<Stage> {
  const adjacency = adjacencyOf(workflow);
  const reached = new Set([origin]);
  for (const stage of reached) for (const next of adjacency.get(stage) ?? []) reached.add(next);
  return reached;
}
