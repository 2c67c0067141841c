import { memoizeWeak } from "@/lib/platform/memoize";
import type { Problem } from "@/lib/platform/validation/finding";
import type { Rule } from "@/lib/platform/validation/pipeline";
import { pointerTo } from "@/lib/platform/validation/schema";
import { findCycles } from "@/lib/platform/workflow/cycles";
import {
  compareEdges,
  compareText,
  type Edge,
  outgoing,
  reachableFrom,
  type Workflow,
} from "@/lib/platform/workflow/graph";

const fault = (message: string, ...path: string[]): Problem => ({
  severity: "error",
  message,
  location: { pointer: pointerTo(path) },
});

const sorted = (stages: readonly string[]) => [...new Set(stages)].sort(compareText);
const contradicts = (a: Edge, b: Edge) => a.guards.some((fact) => b.unless.includes(fact));
const isPossible = (edge: Edge) => !contradicts(edge, edge);

/** An edge that can never be taken is no way in and no way out. */
const passable = (workflow: Workflow): Workflow => ({ ...workflow, edges: workflow.edges.filter(isPossible) });

function* unknownStages({ start, ends, stages, edges }: Workflow) {
  const isUnknown = (stage: string) => !stages.includes(stage);
  if (isUnknown(start)) yield fault(`The start, ${start}, is not a stage.`, "start");
  for (const end of sorted(ends).filter(isUnknown)) yield fault(`The end ${end} is not a stage.`, "ends");
  for (const { id, from, to } of edges.toSorted(compareEdges)) {
    for (const stage of sorted([from, to]).filter(isUnknown)) yield fault(`${stage} is not a stage.`, "edges", id);
  }
}

function unreachableStages(workflow: Workflow) {
  const reached = reachableFrom(passable(workflow), workflow.start);
  return sorted(workflow.stages)
    .filter((stage) => !reached.has(stage))
    .map((stage) => fault(`Nothing leads from the start to ${stage}.`, "stages", stage));
}

const deadEnds = (workflow: Workflow) =>
  sorted(workflow.stages)
    .filter((stage) => !workflow.ends.includes(stage) && !outgoing(workflow, stage).some(isPossible))
    .map((stage) => fault(`${stage} has no way out, and is not an end.`, "stages", stage));

const impossibleConditions = ({ edges }: Workflow) =>
  edges
    .filter((edge) => !isPossible(edge))
    .sort(compareEdges)
    .map(({ id }) => fault("This edge needs a fact both to hold and not to hold.", "edges", id));

/** An edge that is a special case of another is tried first, so that overlap is intended. Others are ambiguous. */
function narrows(a: Edge, b: Edge): boolean {
  const includes = (x: Edge, y: Edge) =>
    y.guards.every((fact) => x.guards.includes(fact)) && y.unless.every((fact) => x.unless.includes(fact));
  return includes(a, b) && !includes(b, a);
}

function* ambiguousConditions(workflow: Workflow) {
  for (const stage of sorted(workflow.stages)) {
    const edges = outgoing(workflow, stage).filter(isPossible);
    for (const [index, first] of edges.entries()) {
      for (const second of edges.slice(index + 1)) {
        const compete = first.on === second.on && first.to !== second.to;
        if (compete && !contradicts(first, second) && !contradicts(second, first) && !narrows(first, second)) {
          yield fault(`This edge and ${second.id} can both apply, and lead to different stages.`, "edges", first.id);
        }
      }
    }
  }
}

/** Rework is a cycle, so a cycle is a fault only if work can never leave it for an end. */
function closedCycles(workflow: Workflow) {
  const graph = passable(workflow);
  return findCycles(graph).flatMap(([first = "", ...rest]) => {
    const reached = reachableFrom(graph, first);
    const path = [first, ...rest, first].join(" → ");
    return graph.ends.some((end) => reached.has(end)) ? [] : [fault(`${path} never reaches an end.`, "stages", first)];
  });
}

/** Every proposal is checked against its workflow, and a workflow never changes. */
function routingRule(name: string, faultsOf: (workflow: Workflow) => Iterable<Problem>): Rule<Workflow> {
  return {
    id: `routing.${name}`,
    layer: "routing",
    check: memoizeWeak((workflow: Workflow) => [...faultsOf(workflow)]),
  };
}

export const ROUTING_RULES = [
  routingRule("unknown-stage", unknownStages),
  routingRule("unreachable-stage", unreachableStages),
  routingRule("dead-end", deadEnds),
  routingRule("impossible-condition", impossibleConditions),
  routingRule("ambiguous-condition", ambiguousConditions),
  routingRule("closed-cycle", closedCycles),
];
