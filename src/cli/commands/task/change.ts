import { Argument, type Command, Option } from "commander";
import type { Client } from "@/connector/repositories/client";
import { RISKS, type Risk } from "@/lib/platform/validation/risk";
import { STATUSES, type Status, WORKING_STATUSES, type WorkingStatus } from "@/lib/platform/workflow/lifecycle";
import { ENTRY_TYPES, type EntryType } from "@/lib/state-files/devflow/vocabulary";
import { describeTask } from "@/lib/tasks/describe";
import type { TaskSummary } from "@/lib/tasks/task";
import type { Inputs } from "@/server/app/api/router-type";
import { openClient } from "../../client";
import { JSON_OPTION, type JsonOption, printResult } from "../../output";
import { wholeNumber } from "./shared";

export type ChangeOptions = JsonOption & { revision?: number };
type Texts = { title?: string; description?: string; risk?: Risk };

export async function printChanged(options: JsonOption, change: (client: Client) => Promise<TaskSummary>) {
  const task = await change((await openClient()).client);
  const waiting = task.review
    ? `\nIt is waiting for review ${task.review.id}: countersign plan wait ${task.review.id}`
    : "";
  printResult({ value: task, text: describeTask(task) + waiting }, options);
}

/** A command that changes the task with a given id. */
export const changing = (task: Command, name: string, description: string) =>
  task
    .command(name)
    .description(description)
    .argument("<id>", "the task")
    .option("--revision <number>", "refuse if the task is no longer at this revision", wholeNumber)
    .option(...JSON_OPTION);

const withTexts = (command: Command) =>
  command
    .option("--description <markdown>", "what is to be done, and why")
    .addOption(new Option("--risk <risk>", "how much could go wrong").choices(RISKS));

const move = (
  id: string,
  to: Status,
  options: ChangeOptions & { reason?: string; question?: string; option?: string[] },
) =>
  printChanged(options, ({ task }) => {
    const { revision, reason, question, option = [] } = options;
    const asked = question ? { question, options: option.map((label) => ({ label })) } : undefined;
    return task.move.mutate({ id, to, revision, reason, question: asked });
  });

const assign = (id: string, who: string, options: ChangeOptions) =>
  printChanged(options, async ({ task, agent }) => {
    const assigneeId = who === "me" ? (await agent.whoami.query()).user.id : null;
    return task.assign.mutate({ id, assigneeId, revision: options.revision });
  });

function referenceOf(text: string) {
  const [kind, ...ref] = text.split("=");
  return { kind, ref: ref.join("=") } as Inputs["task"]["record"]["refs"][number];
}

export function addChanging(task: Command) {
  withTexts(task.command("create").description("open a task").argument("<title>", "one line"))
    .option(...JSON_OPTION)
    .action((title: string, options: JsonOption & Texts) =>
      printChanged(options, (client) => client.task.create.mutate({ ...options, title })),
    );
  withTexts(
    changing(task, "edit", "change a task's title, description or risk").option("--title <title>", "one line"),
  ).action((id: string, options: ChangeOptions & Texts) =>
    printChanged(options, (client) => client.task.edit.mutate({ ...options, id })),
  );
  changing(task, "assign", "assign a task to yourself or to nobody; people assign to others in the browser")
    .addArgument(new Argument("<who>", "its assignee").choices(["me", "nobody"]))
    .action(assign);
  changing(task, "move", "move a task to another status; a refusal lists the legal moves")
    .addArgument(new Argument("<status>", "where it goes").choices(STATUSES))
    .option("--reason <text>", "why it is blocked, cancelled or failed")
    .option("--question <text>", "what an intake or shape decision asks")
    .option("--option <answers...>", "answers to choose from")
    .action(move);
  changing(task, "block", "block a task")
    .argument("<reason>", "what it waits for")
    .addOption(new Option("--resume-to <status>", "where it resumes (default: where it is)").choices(WORKING_STATUSES))
    .action((id: string, reason: string, options: ChangeOptions & { resumeTo?: WorkingStatus }) =>
      printChanged(options, (client) => client.task.block.mutate({ ...options, id, reason })),
    );
  for (const [name, description] of [
    ["resume", "resume a blocked task"],
    ["archive", "take a task off the board as unverified"],
    ["restore", "restore an archived task"],
  ] as const) {
    changing(task, name, description).action((id: string, options: ChangeOptions) =>
      printChanged(options, (client) => client.task[name].mutate({ ...options, id })),
    );
  }
}

export function addRecording(task: Command) {
  changing(task, "record", "add an entry to a task's Dev Flow history")
    .addArgument(new Argument("<type>", "what happened").choices(ENTRY_TYPES))
    .argument("<references...>", "each as KIND=REF, such as git=4f2a1c9")
    .action((id: string, type: EntryType, references: string[], options: ChangeOptions) =>
      printChanged(options, (client) =>
        client.task.record.mutate({ ...options, id, type, refs: references.map(referenceOf) }),
      ),
    );
}
