import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020";
import fc from "fast-check";
import { expect } from "vitest";
import { checkState, hasSucceeded } from "@/lib/state-files/devflow/check";
import { bareDigest, fingerprintOf, prefixedDigest } from "@/lib/state-files/devflow/digests";
import { transitionOf } from "@/lib/state-files/devflow/history";
import { type State, v6Schema } from "@/lib/state-files/devflow/schema";
import { preflight, TASK_GATE_TARGETS, taskGateDecisionOf } from "@/lib/state-files/devflow/task-gate";
import { parseStateText } from "@/lib/state-files/text";
import { test } from "../support/agent-fixtures";
import { actSequences, decideFor, exportsAlong } from "../support/tasks";
import { refusalOf, type Team } from "../support/team";

const shared = (path: string) => readFileSync(new URL(`../../../shared/${path}`, import.meta.url), "utf8");
const textOf = (file: string) => shared(`data/dev-flow/${file}`);
const stateOf = (file: string) => parseStateText(textOf(file)) as State;
const index = JSON.parse(textOf("index.json"));
const vectors = JSON.parse(textOf("vectors.json"));
const original = new Ajv2020({ strict: false }).compile(JSON.parse(shared("sources/dev-flow-state-v6.schema.json")));
const published = new Ajv2020({ strict: false }).compile(
  JSON.parse(readFileSync("schemas/dev-flow-state-v6.schema.json", "utf8")),
);

const importFile = (team: Team, file: string) => team.agent.api.task.import.mutate({ text: textOf(file) });

test.each(vectors.canonicalisation)("digests: $name", ({ inputJson, A, B }) => {
  expect([bareDigest(JSON.parse(inputJson)), prefixedDigest(JSON.parse(inputJson))]).toEqual([A.digest, B.digest]);
});

test.each(vectors.gateDecisions)(
  "the gate writes Dev Flow's record: $decision",
  ({ before, after, decision, at, instructionRef }) => {
    const state = stateOf(before);
    expect(preflight(state)).toBeNull();
    const gateDecision = taskGateDecisionOf(state, decision, at, instructionRef);
    const { sequence, ...expected } = stateOf(after).history.at(-1);
    expect(transitionOf(state, { to: TASK_GATE_TARGETS[decision], at, notApplicable: [], gateDecision })).toEqual(
      expected,
    );
  },
);

test.for(index.valid)("$file comes back as it went in", async ({ file, stateFingerprint, success }, { team }) => {
  const state = stateOf(file);
  expect([checkState(state), fingerprintOf(state), hasSucceeded(state)]).toEqual([[], stateFingerprint, success]);
  const { id } = await importFile(team, file);
  expect(await team.agent.api.task.export.query({ id })).toStrictEqual(state);
});

test.for([...index.invalid, ...index.inconsistent])(
  "$file is refused at $pointer",
  async ({ file, pointer }, { team }) => {
    expect(checkState(stateOf(file)).map((fault) => fault.pointer)).toContain(pointer);
    expect((await refusalOf(importFile(team, file))).message).toContain(pointer);
  },
);

test("imported files wait in the inbox, and stay valid once decided", async ({ team }) => {
  for (const [file, status] of [
    ["valid/awaiting-approval.yaml", "executing"],
    ["valid/awaiting-intake-decision.yaml", "intaking"],
  ]) {
    const { id } = await importFile(team, file);
    await decideFor(team, id, "approved");
    const state = await team.agent.api.task.export.query({ id });
    expect([state.status, checkState(state), original(state)]).toEqual([status, [], true]);
    if (state.planApproval) expect(state.planApproval.stateFingerprint).toBe(fingerprintOf(stateOf(file)));
  }
});

const pathsOf = (value, path = []) =>
  typeof value === "object" && value
    ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsOf(value[key], [...path, key])])
    : [];
// biome-ignore format: one line for each type
const ODD = [
  undefined, null, true,
  "", "a b", "x", "😀".repeat(4096), "x".repeat(4097), "blocked", "planning",
  -1, 0, 1.5, 1e21,
  [], [{}], {},
];

test.each(index.valid)("our schema and the original agree on mutations of $file", ({ file }) => {
  const text = JSON.stringify(stateOf(file));
  const paths = pathsOf(JSON.parse(text));
  const path = fc.constantFrom(
    ...paths.filter(({ length }) => length <= 3),
    ...paths.filter((keys) => keys.length === 1),
  );
  const mutation = fc.property(
    fc.oneof(path, fc.constantFrom(...paths)),
    fc.constantFrom(...ODD),
    fc.boolean(),
    (keys, value, adds) => {
      const copy = JSON.parse(text);
      const parent = keys.slice(0, -1).reduce((inner, key) => inner[key], copy);
      parent[adds ? "resumeTo" : keys.at(-1)] = value;
      const mutated = JSON.parse(JSON.stringify(copy));
      const isValid = original(mutated);
      expect(v6Schema.safeParse(mutated).success).toBe(isValid);
      expect(published(mutated)).toBe(isValid);
      checkState(mutated);
    },
  );
  fc.assert(mutation, { seed: 1, numRuns: 400 });
});

test.for([2, 3, 4, 5])(
  "any sequence of commands exports a state that the original schema accepts (seed %i)",
  async (seed, { server, team }) => {
    const property = fc.asyncProperty(actSequences, async (acts) => {
      for await (const state of exportsAlong(team, acts)) {
        expect(original(state), JSON.stringify(original.errors)).toBe(true);
        expect(checkState(state)).toEqual([]);
      }
    });
    await fc.assert(property, { seed, numRuns: 15 });
    expect(server.output).not.toContain("could not");
  },
);
