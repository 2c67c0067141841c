// The process in which a repository's migration steps run. It is given no access to files or programs.
import { isDeepStrictEqual } from "node:util";

export interface StepOrder {
  source: string;
  files: { file: string; value: unknown; from: number; to: number }[];
}

export type StepAnswer = { values: unknown[] } | { fault: string };

interface Step {
  file: string;
  from: number;
  migrate(value: unknown): unknown;
  examples?: { before: unknown; after: unknown }[];
}

class Fault extends Error {}

const asJson = (value: unknown) => JSON.parse(JSON.stringify(value ?? null));

async function runStep(steps: Step[], file: string, from: number, value: unknown) {
  const name = `step for ${file} from version ${from}`;
  const [step, second] = steps.filter((candidate) => candidate?.file === file && candidate.from === from);
  if (!step || second) throw new Fault(`There must be exactly one ${name}.`);
  if (!step.examples?.length) throw new Fault(`The ${name} needs an example, which is its test.`);
  async function migrate(before: unknown) {
    try {
      return asJson(await step?.migrate(asJson(before)));
    } catch (error) {
      // Its message could quote the file.
      const { name: kind, code, stack = "" } = Object(error);
      const line = /migrate_state\.mjs:(\d+)/.exec(stack)?.[1];
      throw new Fault(`The ${name} threw ${code ?? kind ?? "a value"}${line ? ` at line ${line}` : ""}.`);
    }
  }
  for (const [index, { before, after }] of step.examples.entries()) {
    if (!isDeepStrictEqual(await migrate(before), asJson(after)))
      throw new Fault(`The ${name} fails example ${index + 1}.`);
  }
  const next = await migrate(value);
  if (next?.schema_version === from + 1) return next;
  throw new Fault(`The ${name} must return a schema_version of ${from + 1}.`);
}

async function run({ source, files }: StepOrder): Promise<StepAnswer> {
  try {
    const named = `${source}\n//# sourceURL=migrate_state.mjs`;
    const { steps } = await import(`data:text/javascript,${encodeURIComponent(named)}`);
    if (!Array.isArray(steps)) throw new Fault("It must export `steps`, a list.");
    const values: unknown[] = [];
    for (let { file, value, from, to } of files) {
      while (from < to) value = await runStep(steps, file, from++, value);
      values.push(value);
    }
    return { values };
  } catch (error) {
    return { fault: error instanceof Fault ? error.message : `It cannot be loaded: ${String(error).slice(0, 200)}` };
  }
}

process.once("message", async (order: StepOrder) => process.send?.(await run(order)));
