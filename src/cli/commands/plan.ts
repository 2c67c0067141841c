import type { Command } from "commander";
import type { Client } from "@/connector/client";
import type { Submitted } from "@/connector/wait";
import { LIMITS } from "@/lib/limits";
import { openClient } from "../client";
import { durationUpTo } from "../duration";
import { readInput } from "../input";
import { EXIT, inform, JSON_OPTION, type JsonOption, printResult } from "../output";

interface WaitOptions extends JsonOption {
  timeout?: number;
}

const TIMEOUT_OPTION = [
  "--timeout <duration>",
  "withdraw the plan if nobody decides in this time (default: 24h)",
  durationUpTo("14d"),
] as const;

async function waitAndPrint(client: Client, review: Submitted, options: WaitOptions) {
  const { acknowledge, awaitOutcome, DEFAULT_WAIT_MS, withdrawOn } = await import("@/connector/wait");
  // Only Ctrl+C withdraws. An agent's shell ends a long command with SIGTERM, and `plan wait` then resumes.
  withdrawOn(["SIGINT"], client, review, EXIT.failure);
  const outcome = await awaitOutcome(client, review, options.timeout ?? DEFAULT_WAIT_MS, ({ message }) =>
    inform(`${message} Still waiting.`),
  );
  const { state, message, taskId, approved } = outcome;
  const paragraphs = [message];
  if (approved?.edited) paragraphs.push("The approved text:", approved.content);
  if (state === "change_requested")
    paragraphs.push(`Submit the revision with: countersign plan submit FILE --task ${taskId} --wait`);
  printResult({ value: outcome, text: paragraphs.join("\n\n"), negative: !approved }, options);
  await acknowledge(client, outcome);
}

async function submit(file: string, options: WaitOptions & { task?: string; wait?: boolean }) {
  const { patiently } = await import("@/connector/wait");
  const markdown = await readInput(file, "The plan", LIMITS.document);
  const { client, target } = await openClient();
  const request = { markdown, target, taskId: options.task, requestId: crypto.randomUUID() };
  const review = await patiently(() => client.plan.submit.mutate(request));
  const text = `Version ${review.version} is at ${review.url}\nTask: ${review.taskId}\nTo wait for the decision: countersign plan wait ${review.id}`;
  if (!options.wait) return printResult({ value: review, text }, options);
  inform(
    `Waiting for review at ${review.url}\nIf this command is cut short, resume with: countersign plan wait ${review.id}`,
  );
  await waitAndPrint(client, review, options);
}

export function addPlan(program: Command) {
  const plan = program.command("plan").description("submit a plan for review, and wait for the decision");
  plan
    .command("submit")
    .description("submit a Markdown plan")
    .argument("<file>", 'the plan, or "-" for standard input')
    .option("--task <id>", "the task that it belongs to; this revises the task's unfinished plan")
    .option("--wait", "wait for the decision, and exit 0 only if it is an approval")
    .option(...TIMEOUT_OPTION)
    .option(...JSON_OPTION)
    .action(submit);
  plan
    .command("wait")
    .description("wait for the decision on a submitted plan, and exit 0 only if it is an approval")
    .argument("<id>", "the review's id")
    .option(...TIMEOUT_OPTION)
    .option(...JSON_OPTION)
    .action(async (id: string, options: WaitOptions) => waitAndPrint((await openClient()).client, { id }, options));
}
