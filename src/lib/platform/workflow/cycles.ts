import { adjacencyOf, compareText, type Workflow } from "./graph";

/** Rotates a cycle to start at the stage that sorts first, so that equal cycles look the same. */
function canonicalCycle<Stage extends string>(cycle: Stage[]): Stage[] {
  const least = cycle.indexOf(cycle.toSorted(compareText)[0] as Stage);
  return [...cycle.slice(least), ...cycle.slice(0, least)];
}

/**
 * One cycle for each edge that leads back in a depth-first walk of the sorted graph, so it is empty only if the graph
 * has none. Listing every cycle would take exponential time.
 */
export function findCycles<Stage extends string>(workflow: Workflow<Stage>): Stage[][] {
  const adjacency = adjacencyOf(workflow);
  const visited = new Set<Stage>();
  const path: Stage[] = [];
  const cycles: Stage[][] = [];

  function visit(stage: Stage) {
    const repeatsAt = path.indexOf(stage);
    if (repeatsAt >= 0) cycles.push(canonicalCycle(path.slice(repeatsAt)));
    if (visited.has(stage)) return;
    visited.add(stage);
    path.push(stage);
    for (const next of adjacency.get(stage) ?? []) visit(next);
    path.pop();
  }

  for (const stage of adjacency.keys()) visit(stage);
  return cycles.sort((a, b) => compareText(a.join("\0"), b.join("\0")));
}
