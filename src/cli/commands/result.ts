import type { Command } from "commander";
import type { Client } from "@/connector/repositories/client";
import type { openResult } from "@/connector/tasks/result";
import { SUBMIT_RESULT } from "@/lib/tasks/results/words";
import { openClient } from "../client";
import { examples } from "../help";
import { JSON_OPTION } from "../output";
import { printOrWait, QUESTIONS_OPTION, TIMEOUT_OPTION, type WaitOptions, waitAndPrint } from "../wait";
import { BASE_OPTION, type BaseOption, maySendDiff, openWorktree, SHARE_OPTION } from "../worktree";
import { runAll } from "./task/run-commands";

interface Options extends WaitOptions, BaseOption {
  task?: string;
  summary?: string;
  share?: boolean;
  wait?: boolean;
}

const reviseWith = () => `${SUBMIT_RESULT} --wait`;

/** A task keeps its own evidence. For work with no approved plan, the project's commands run and their results are returned. */
async function runCommands(client: Client, { task, checkout }: Awaited<ReturnType<typeof openResult>>, commit: string) {
  const run = async (assignment: Parameters<typeof runAll>[1]) => {
    const done = await runAll(checkout.worktree, assignment, {});
    if (done.commit !== commit) throw new Error("There is a new commit, so nothing was submitted. Run this again.");
    return done;
  };
  if (!task?.approval?.review) {
    const commands = (await client.task.settings.query({})).acceptanceCommands.map((command) => ({
      command,
      source: "project" as const,
    }));
    return commands.length > 0 ? (await run({ id: "", revision: 0, commands })).results : undefined;
  }
  // Such a task takes no evidence, so its result says that the commands did not run.
  if (task.acceptance.length === 0 || task.resumeTo || task.file) return undefined;
  const { recordRun } = await import("@/connector/tasks/assurance");
  const assignment = { id: task.id, ...(await client.task.commands.query({ id: task.id })) };
  await recordRun(client, { task, checkout }, assignment, await run(assignment));
}

async function submit(options: Options) {
  const { cleanCommitOf } = await import("@/connector/tasks/assure");
  const { sharesCode } = await import("@/connector/repositories/sharing");
  const { openResult, readResult, sendResult } = await import("@/connector/tasks/result");
  const checkout = await openWorktree(options);
  const { client } = await openClient();
  const commit = await cleanCommitOf(checkout.worktree, "normal");
  const work = await openResult(client, checkout, options.task);
  const result = await readResult(work, commit, await maySendDiff(sharesCode(checkout), options));
  const review = await sendResult(client, result, {
    summary: options.summary,
    results: await runCommands(client, work, commit),
  });
  await printOrWait(client, review, options, { command: "result", reviseWith });
}

export function addResult(program: Command) {
  const result = program.command("result").description("submit finished work for review, and wait for the decision");
  result
    .command("submit")
    .description("run the acceptance commands, and send this branch's committed diff for review")
    .option("--task <id>", "the task that it is for (default: the one planned on this branch, if any)")
    .option("--summary <text>", "what was done, in Markdown")
    .option("--wait", "wait for the decision, and exit 0 only if the result is accepted")
    .option(...BASE_OPTION)
    .option(...SHARE_OPTION)
    .option(...TIMEOUT_OPTION)
    .option(...QUESTIONS_OPTION)
    .option(...JSON_OPTION)
    .addHelpText(...examples('result submit --summary "Adds the cart, and a migration for it." --wait'))
    .action(submit);
  result
    .command("wait")
    .description("wait for the decision on a submitted result, and exit 0 only if it is accepted")
    .argument("<id>", "the review's id")
    .option(...TIMEOUT_OPTION)
    .option(...QUESTIONS_OPTION)
    .option(...JSON_OPTION)
    .action(async (id: string, options: WaitOptions) =>
      waitAndPrint((await openClient()).client, { id }, options, reviseWith),
    );
}
