import fc from "fast-check";
import { expect, test } from "vitest";
import { findCycles } from "./cycles";
import { reachableFrom, type Workflow } from "./graph";
import { LIFECYCLE, STATUSES } from "./lifecycle";
import { resolve } from "./resolve";
import { type ChainRole, ROLE_CHAIN } from "./role-chain";

const STAGES = ["a", "b", "c", "d", "e"];
const FACTS = ["x", "y", "z"];
const stage = fc.constantFrom(...STAGES);
const facts = fc.subarray(FACTS);
const shuffled = <Item>(items: readonly Item[]) => fc.shuffledSubarray([...items], { minLength: items.length });

const workflows = fc
  .array(fc.record({ from: stage, to: stage, on: fc.constantFrom("go", "back"), guards: facts, unless: facts }))
  .map(
    (edges): Workflow => ({
      name: "Generated",
      start: "a",
      ends: [],
      stages: STAGES,
      edges: edges.map((edge, index) => ({ ...edge, id: `edge-${index}` })),
    }),
  );

test("shuffling stages and edges changes no result", () => {
  const pairs = workflows.chain((workflow) =>
    fc.tuple(fc.constant(workflow), shuffled(workflow.edges), shuffled(STAGES)),
  );
  fc.assert(
    fc.property(pairs, stage, facts, ([workflow, edges, stages], from, holding) => {
      const situation = { stage: from, on: "go", holds: (fact: string) => holding.includes(fact) };
      const results = (graph: Workflow) => [resolve(graph, situation), findCycles(graph), reachableFrom(graph, from)];
      expect(results({ ...workflow, edges, stages })).toEqual(results(workflow));
    }),
    { seed: 1 },
  );
});

test("cycles are real, distinct and canonical, and are found whenever there is one", () => {
  fc.assert(
    fc.property(workflows, (workflow) => {
      const cycles = findCycles(workflow);
      const loops = workflow.edges.some(({ from, to }) => reachableFrom(workflow, to).has(from));
      expect(cycles.length > 0).toBe(loops);
      expect(new Set(cycles.map(String)).size).toBe(cycles.length);
      for (const cycle of cycles) {
        expect(cycle[0]).toBe(cycle.toSorted()[0]);
        for (const [index, to] of cycle.entries()) {
          expect(workflow.edges).toContainEqual(expect.objectContaining({ from: cycle.at(index - 1), to }));
        }
      }
    }),
    { seed: 1 },
  );
});

test("every status can be reached, and a refused move names its unmet guards", () => {
  expect([...reachableFrom(LIFECYCLE, "new")].sort()).toEqual(STATUSES.toSorted());
  const holds = (guard: string) => guard !== "contract_complete";
  expect(resolve(LIFECYCLE, { stage: "planning", on: "awaiting_approval", holds })).toEqual({
    type: "stay",
    unmet: ["contract_complete"],
  });
  expect(resolve(LIFECYCLE, { stage: "new", on: "executing", holds })).toEqual({ type: "stay", unmet: [] });
});

test("the role chain passes the architect twice", () => {
  const visited: ChainRole[] = [ROLE_CHAIN.start];
  while (visited.length < 6) {
    const holds = () => visited.includes("reviewer");
    const next = resolve(ROLE_CHAIN, { stage: visited.at(-1) as ChainRole, on: "forward", holds });
    if (next.type === "stay") break;
    visited.push(next.edge.to);
  }
  expect(visited).toEqual(["project-manager", "architect", "coder", "reviewer", "architect", "project-manager"]);
});
