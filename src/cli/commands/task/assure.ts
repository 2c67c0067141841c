import type { Command } from "commander";
import { printable } from "@/lib/platform/text/printable";
import { describeCommand, describeResult, describeTask } from "@/lib/tasks/describe";
import type { RunResult } from "@/lib/tasks/task";
import { openClient } from "../../client";
import { COMMAND_TIMEOUT_OPTION } from "../../duration";
import { inform, JSON_OPTION, type JsonOption, printResult } from "../../output";
import { ID_ARGUMENT, openTask } from "./shared";

async function assure(named: string | undefined, options: JsonOption & { dryRun?: boolean; timeout?: number }) {
  const { requireCheckout } = await import("@/connector/repositories/checkout");
  const { cleanCommitOf, runCommand } = await import("@/connector/tasks/assure");
  const { worktree } = requireCheckout();
  const { client, id, target } = await openTask(named);
  const { commands, revision } = await client.task.commands.query({ id });
  const listed = [`The acceptance commands of task ${id}:`, ...commands.map(describeCommand)].join("\n  ");
  if (options.dryRun) return printResult({ value: { id, commands }, text: listed }, options);

  const commit = await cleanCommitOf(worktree, "normal");
  inform(listed);
  const results: RunResult[] = [];
  for (const { command } of commands) {
    inform(`\n$ ${printable(command)}`);
    results.push(await runCommand(command, worktree, options.timeout));
  }
  // The commands may leave untracked files, but must not change tracked ones.
  if ((await cleanCommitOf(worktree, "no").catch(() => null)) !== commit) {
    throw new Error(
      "The commit or its files changed while the commands ran, so nothing was recorded. Commit, then run this again.",
    );
  }
  const task = await client.task.assure.mutate({ id, revision, commit, results, target });
  const done = task.doneAt !== null;
  const text = [`Recorded for commit ${commit.slice(0, 7)}:`, ...results.map(describeResult)].join("\n  ");
  printResult(
    { value: { id, commit, done, results }, text: `${text}\n${describeTask(task)}`, negative: !done },
    options,
  );
}

async function sync(options: JsonOption) {
  const { requireCheckout } = await import("@/connector/repositories/checkout");
  const { syncTasks } = await import("@/connector/tasks/sync");
  const checkout = requireCheckout();
  const reports = await syncTasks((await openClient()).client, checkout);
  const lines = reports.map(({ id, commit, fate }) => `${id}  its branch is ${fate ?? `at ${commit?.slice(0, 7)}`}`);
  printResult({ value: { reports }, text: lines.join("\n") || "Nothing has changed." }, options);
}

export function addAssuring(task: Command) {
  task
    .command("assure")
    .description("run a task's acceptance commands here and record the result; exit 0 only if the task is then done")
    .argument(...ID_ARGUMENT)
    .option("--dry-run", "show the commands, and run nothing")
    .option(...COMMAND_TIMEOUT_OPTION)
    .option(...JSON_OPTION)
    .action(assure);
  task
    .command("sync")
    .description("report new commits, and merged or deleted branches; a running connector does this by itself")
    .option(...JSON_OPTION)
    .action(sync);
}
