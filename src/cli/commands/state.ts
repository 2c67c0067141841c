import { dirname, resolve } from "node:path";
import type { Command } from "commander";
import { LIMITS } from "@/lib/platform/limits";
import type { Change } from "@/lib/state-files/workbench/change";
import { describeResult } from "@/lib/tasks/describe";
import { worktree } from "../client";
import { COMMAND_TIMEOUT_OPTION } from "../duration";
import { readInput } from "../input";
import { JSON_OPTION, type JsonOption, printResult, refusalAsNegative } from "../output";

const printValue = (value: unknown, options: JsonOption) =>
  printResult({ value, text: JSON.stringify(value, null, 2) }, options);

async function validate(file: string, options: JsonOption) {
  const [{ validateText }, { describeFault }] = await Promise.all([
    import("@/connector/state-files/validate"),
    import("@/lib/state-files/faults"),
  ]);
  const read = () => readInput(file, "The state file", LIMITS.stateFile);
  const value = await validateText(read, file === "-" ? null : dirname(resolve(file)));
  const heading = `${file} is ${value.valid ? "" : "not "}a valid ${value.format ?? "state"} file.`;
  const text = [heading, ...value.findings.map((finding) => `  ${describeFault(finding)}`)].join("\n");
  printResult({ value, text, negative: !value.valid }, options);
}

const LOCK_STRATEGY = `Several processes may update these files at once through \`countersign state update\` or the state_update tool, which
lock the file and replace it atomically. An editor or a script that writes them directly takes no lock, and can lose an update.`;

const READ_NEXT = [
  "`countersign state get` at the start of an agent's session, to pick up where the last one stopped",
  "`countersign state done --help`, for the checks that a task must pass to be done",
  "`countersign task handoff --help`, for passing work to the next role",
  "tools/migrate_state.mjs, before you change a schema",
];

async function init(options: JsonOption & { acceptance?: string[] }) {
  const { initWorkbench } = await import("@/connector/state-files/workbench/init");
  const result = await initWorkbench(options.acceptance ?? []);
  const { files, acceptance, done } = result;
  const checked = acceptance ? ` Acceptance, from ${acceptance.source}: ${acceptance.commands.join("; ")}` : "";
  const paragraphs = [
    files.map(({ path, outcome }) => `${outcome.padEnd(8)}${path}`).join("\n"),
    done
      ? `To finish a task, run \`countersign state done ID\`.${checked}`
      : 'No acceptance command was found, so the board has no status `done`. To add it: countersign state init --acceptance "COMMAND"',
    `Lock strategy: ${LOCK_STRATEGY}`,
    ["What to read next:", ...READ_NEXT.map((line) => `  - ${line}`)].join("\n"),
  ];
  printResult(
    { value: { ...result, lockStrategy: LOCK_STRATEGY, readNext: READ_NEXT }, text: paragraphs.join("\n\n") },
    options,
  );
}

async function get(field: string | undefined, options: JsonOption & { board?: boolean; task?: string }) {
  const { getState } = await import("@/connector/state-files/workbench/files");
  const { Refusal } = await import("@/lib/platform/refusal");
  const whole = Object(getState(await worktree(), options));
  if (field === undefined) return printValue(whole, options);
  if (!Object.hasOwn(whole, field))
    throw new Refusal("not_found", "There is no such field. For the board, use --board.");
  const value = whole[field];
  if (typeof value === "string") printResult({ value, text: value }, options);
  else printValue(value, options);
}

function addAssignment(text: string, change: Change = {}): Change {
  const [, field = "", operator, rest = ""] = /^([^=]+?)([:+-]?)=(.*)$/s.exec(text) ?? [];
  if (!field) throw new Error("Use FIELD=TEXT, FIELD:=JSON, FIELD+=ITEM or FIELD-=ITEM.");
  if (operator === "+" || operator === "-") {
    const verb = operator === "+" ? "append" : "remove";
    const earlier = change[verb] ?? {};
    return {
      ...change,
      [verb]: { ...earlier, [field]: [...(Object.hasOwn(earlier, field) ? (earlier[field] ?? []) : []), rest] },
    };
  }
  try {
    return { ...change, set: { ...change.set, [field]: operator ? JSON.parse(rest) : rest } };
  } catch {
    throw new Error(`What follows ${field}:= is not JSON.`);
  }
}

async function update(assignments: string[], options: JsonOption & { task?: string }) {
  // Parsed here and not by Commander, whose error message would echo the argument.
  const change = assignments.reduce<Change>((so, text) => addAssignment(text, so), { task: options.task });
  const { updateState } = await import("@/connector/state-files/workbench/files");
  printValue(await updateState(await worktree(), change), options);
}

async function finish(id: string, options: JsonOption & { timeout?: number }) {
  const { finishItem } = await import("@/connector/tasks/finish-workbench-item");
  const value = await finishItem(await worktree(), id, options.timeout);
  const text = [...value.results.map(describeResult), `${id} is ${value.done ? "" : "not "}done.`].join("\n");
  printResult({ value, text, negative: !value.done }, options);
}

async function migrate(options: JsonOption & { dryRun?: boolean }) {
  const { migrateWorkbench } = await import("@/connector/state-files/workbench/migrate");
  const value = await migrateWorkbench(await worktree(), { dryRun: options.dryRun });
  const lines = value.files.map(({ path, from, to }) =>
    from === to
      ? `${path} is already at its schema's version, ${to}.`
      : `${path} ${value.written ? "went" : "would go"} from ${from ? `version ${from}` : "no version"} to version ${to}.`,
  );
  printResult({ value, text: lines.join("\n") }, options);
}

export function addState(program: Command) {
  const state = program
    .command("state")
    .description("check and change the state files in a repository; needs no server");
  const add = (name: string, description: string) =>
    state
      .command(name)
      .description(description)
      .option(...JSON_OPTION);
  add("validate", "check a Dev Flow, workbench or interview file; exits 1 if it is not valid")
    .argument("<file>", 'its kind is detected from its content; "-" is standard input')
    .action(validate);
  add("init", "create agent_state.json, task_board.json, their schemas and a migration scaffold")
    .option(
      "--acceptance <command...>",
      "the commands that must pass for a task to be done (default: the project's, or the test runner)",
    )
    .action(refusalAsNegative(init));
  add("get", "print the agent's state, the board or one of its tasks")
    .argument("[field]", "print only this field")
    .option("--board", "read the board")
    .option("--task <id>", "read this task of the board")
    .action(refusalAsNegative(get));
  add("update", "change the agent's state or a task of the board, under a lock")
    .argument("<change...>", "FIELD=TEXT, FIELD:=JSON, or for a list FIELD+=ITEM and FIELD-=ITEM")
    .option("--task <id>", 'change this task of the board; "new" adds one')
    .action(refusalAsNegative(update));
  add("done", "run the project's acceptance commands, and mark a task of the board as done if they pass")
    .argument("<id>", "the task, such as T-001")
    .option(...COMMAND_TIMEOUT_OPTION)
    .action(refusalAsNegative(finish));
  add("migrate", "upgrade both files to the version of their schemas, using the steps in tools/migrate_state.mjs")
    .option("--dry-run", "run and check the steps, but write nothing")
    .action(refusalAsNegative(migrate));
}
