import { type Command, Option } from "commander";
import { Refusal } from "@/lib/platform/refusal";
import type { Progress } from "@/lib/state-files/interview/engine";
import { worktree } from "../client";
import { inform, JSON_OPTION, type JsonOption, printResult, refusalAsNegative } from "../output";

const devctl = () => import("@/connector/state-files/devctl");

const nextStepOf = ({ steps, next }: Progress) => steps.find(({ id }) => id === next);

function printProgress(progress: Progress, options: JsonOption, more = {}) {
  const step = nextStepOf(progress);
  const lines = progress.steps.map(({ id, state }) => `${state.padEnd(10)}${id}`);
  const ending = step
    ? `${step.prompt}\n  countersign interview answer ${step.id} VALUE`
    : "The interview is complete. Next, run: countersign interview check";
  printResult({ value: { ...progress, ...more }, text: `${lines.join("\n")}\n\n${ending}` }, options);
}

/** Parses the answer as JSON unless the question accepts it as text, so that a model named 4 stays a string. */
async function record(id: string, typed: string) {
  const { DEVCTL } = await import("@/lib/state-files/devctl/questions");
  const schema = Object.hasOwn(DEVCTL.questions, id) ? DEVCTL.questions[id]?.schema : undefined;
  let value: unknown = typed;
  try {
    if (/^("|null$)/.test(typed) || !schema?.safeParse(typed).success) value = JSON.parse(typed);
  } catch {}
  const invalidated = await (await devctl()).answerQuestion(await worktree(), id, value);
  if (invalidated.length > 0) inform(`This cleared the answer to ${invalidated.join(" and ")}.`);
  return invalidated;
}

async function askQuestions(read: () => Progress) {
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Unlike `question`, this keeps lines that were pasted ahead.
  const lines = terminal[Symbol.asyncIterator]();
  inform("Each answer is saved at once. Enter an empty answer to stop, and run this command again to continue.");
  for (let step = nextStepOf(read()); step; step = nextStepOf(read())) {
    inform(`\n${step.prompt}`);
    terminal.prompt();
    const typed: string | undefined = (await lines.next()).value?.trim();
    if (!typed) break;
    await record(step.id, typed).catch((error) =>
      error instanceof Refusal ? inform(error.message) : Promise.reject(error),
    );
  }
  terminal.close();
}

async function show(options: JsonOption, asks = false) {
  const [{ readProgress }, root] = await Promise.all([devctl(), worktree()]);
  if (asks && process.stdin.isTTY && !options.json) await askQuestions(() => readProgress(root));
  printProgress(readProgress(root), options);
}

async function answer(id: string, typed: string, options: JsonOption) {
  const invalidated = await record(id, typed);
  printProgress((await devctl()).readProgress(await worktree()), options, { invalidated });
}

async function init({ design, sequence, json }: JsonOption & { design: string; sequence: string }) {
  printProgress(await (await devctl()).initInterview(await worktree(), { design, version: Number(sequence) }), {
    json,
  });
}

async function check(options: JsonOption) {
  const value = (await devctl()).checkInterview(await worktree());
  const lines = [
    ...value.blockers.map((blocker) => `blocker  ${blocker}`),
    ...value.warnings.map((warning) => `warning  ${warning}`),
    value.ready ? "The configuration is ready." : "The configuration is not ready.",
  ];
  printResult({ value, text: lines.join("\n"), negative: !value.ready }, options);
}

export function addInterview(program: Command) {
  const interview = program.command("interview").description("read, answer and check the setup interview in .devctl/");
  const add = (name: string, description: string, isDefault = false) =>
    interview
      .command(name, { isDefault })
      .description(description)
      .option(...JSON_OPTION);
  add("resume", "ask the open questions one by one, at a terminal", true).action(
    refusalAsNegative((options: JsonOption) => show(options, true)),
  );
  add("init", "create .devctl/interview.json and .devctl/project.json, where they are missing")
    .option("--design <path>", "the project's design document", "README.md")
    .addOption(new Option("--sequence <version>", "which version's questions to ask").choices(["1", "2"]).default("2"))
    .action(refusalAsNegative(init));
  add("status", "list the questions, and say which is next").action(
    refusalAsNegative((options: JsonOption) => show(options)),
  );
  add("answer", "record an answer, and apply it to .devctl/project.json")
    .argument("<question>", "its id, as status lists it")
    .argument("<value>", "text, or JSON")
    .action(refusalAsNegative(answer));
  add("check", "say what blocks the configuration; changes nothing, and exits 1 if anything does").action(
    refusalAsNegative(check),
  );
}
