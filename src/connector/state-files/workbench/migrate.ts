import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { git } from "@/connector/repositories/git";
import { objectIn } from "@/lib/platform/loose";
import { Refusal } from "@/lib/platform/refusal";
import { wrapped } from "@/lib/state-files/workbench/board";
import { versionOf } from "@/lib/state-files/workbench/format";
import { MIGRATIONS_PATH, pathOf, WORKBENCH_FILES, type WorkbenchFile } from "@/lib/state-files/workbench/schema";
import { StateFile } from "../manager";
import { readDocument, readText, requireNoLinks } from "../read";
import { formatIn } from "./files";
import type { StepAnswer, StepOrder } from "./step-runner";

const STEPS_WITHIN_MS = 30_000;

interface Options {
  dryRun?: boolean;
  /** For agents whose tool calls nobody confirms, which must not run code that they have just written. */
  committedOnly?: boolean;
}

const refusal = (cause: string) => new Refusal("invalid", `${MIGRATIONS_PATH}: ${cause} No file was changed.`);

async function sourceOfSteps(root: string, { committedOnly }: Options) {
  requireNoLinks(root, MIGRATIONS_PATH);
  const source = readText(join(root, MIGRATIONS_PATH));
  if (source === null) throw refusal("There is no such file. `countersign state init` makes one.");
  const committed = committedOnly && (await git(root, ["cat-file", "blob", `HEAD:${MIGRATIONS_PATH}`]).catch(() => ""));
  if (typeof committed === "string" && committed.replaceAll("\r", "") !== source.replaceAll("\r", "")) {
    throw refusal("This tool runs only committed steps. Commit them, or run `countersign state migrate`.");
  }
  return source;
}

async function runSteps(order: StepOrder): Promise<unknown[]> {
  const runner = join(import.meta.dirname, "step-runner.mjs");
  const flag = process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission";
  const execArgv = [flag, `--allow-fs-read=${runner}`];
  const child = fork(runner, [], {
    execArgv,
    env: {} as NodeJS.ProcessEnv,
    stdio: "ignore",
    timeout: STEPS_WITHIN_MS,
    killSignal: "SIGKILL",
  });
  child.send(order, () => {});
  const stopped = once(child, "close").then(() => [{ fault: "The steps stopped, or took over 30 seconds." }]);
  const [answer] = (await Promise.race([once(child, "message"), stopped])) as [StepAnswer];
  child.kill("SIGKILL");
  if ("fault" in answer) throw refusal(answer.fault);
  return answer.values;
}

function planFor(root: string, file: WorkbenchFile) {
  const base = readDocument(root, pathOf(file));
  if (!base) return [];
  const format = formatIn(root, file);
  const stateFile = new StateFile(root, pathOf(file), format);
  const from = versionOf(file, base.value) ?? Number.POSITIVE_INFINITY;
  // `load` throws, with the reason, for a file that no step can fix.
  if (from >= format.version || base.isYaml) stateFile.load();
  const whole = file === "task_board" ? wrapped(base.value) : objectIn(base.value);
  // A file without `schema_version` is version 1.
  const value: unknown = { schema_version: 1, ...whole };
  return [{ file, stateFile, base, value, from, to: format.version }];
}

/** Brings each file to its schema's version. Nothing is written unless every result is valid. */
export async function migrateWorkbench(root: string, options: Options) {
  const plans = WORKBENCH_FILES.flatMap((file) => planFor(root, file));
  if (plans.length === 0)
    throw new Refusal("not_found", "This worktree has no state files. Run `countersign state init`.");
  const due = plans.filter(({ from, to }) => from < to);
  const files = due.map(({ file, value, from, to }) => ({ file, value, from: Math.max(from, 1), to }));
  const values = files.some(({ from, to }) => from < to)
    ? await runSteps({ source: await sourceOfSteps(root, options), files })
    : files.map(({ value }) => value);
  for (const [index, { stateFile, base }] of due.entries()) await stateFile.render(values[index], base);
  if (!options.dryRun)
    for (const [index, { stateFile, base }] of due.entries()) await stateFile.commit(values[index], base);
  return {
    files: plans.map(({ file, from, to }) => ({ path: pathOf(file), from, to })),
    written: !options.dryRun && due.length > 0,
  };
}
