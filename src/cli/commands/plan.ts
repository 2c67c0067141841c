import type { Command } from "commander";
import { LIMITS } from "@/lib/platform/limits";
import { taskIdOf } from "@/lib/tasks/number";
import { openClient } from "../client";
import { examples } from "../help";
import { readInput } from "../input";
import { JSON_OPTION } from "../output";
import { printOrWait, QUESTIONS_OPTION, TIMEOUT_OPTION, type WaitOptions, waitAndPrint } from "../wait";

const reviseWith = (taskId: string | null) => `countersign plan submit FILE --task ${taskId} --wait`;

async function submit(file: string, options: WaitOptions & { task?: string; wait?: boolean }) {
  const { retryOnOutage } = await import("@/connector/reviews/wait");
  const { submitPlan } = await import("@/connector/agents/submit-plan");
  const { trailSessionIn } = await import("@/connector/agents/sessions/trail");
  const markdown = await readInput(file, "The plan", LIMITS.document);
  const { client, checkout, target } = await openClient();
  const plan = {
    markdown,
    target,
    taskId: options.task && (await taskIdOf(client, options.task)),
    requestId: crypto.randomUUID(),
  };
  const session = trailSessionIn(checkout, process.env.CLAUDE_CODE_SESSION_ID ?? process.env.CODEX_THREAD_ID);
  const review = await retryOnOutage(() => submitPlan({ client, checkout, session }, plan));
  await printOrWait(client, review, options, { command: "plan", reviseWith, details: [`Task: ${review.taskId}`] });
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
    .option(...QUESTIONS_OPTION)
    .option(...JSON_OPTION)
    .addHelpText(...examples("plan submit PLAN.md --wait", "plan submit PLAN.md --task TASK_ID --wait"))
    .action(submit);
  plan
    .command("wait")
    .description("wait for the decision on a submitted plan, and exit 0 only if it is an approval")
    .argument("<id>", "the review's id")
    .option(...TIMEOUT_OPTION)
    .option(...QUESTIONS_OPTION)
    .option(...JSON_OPTION)
    .action(async (id: string, options: WaitOptions) =>
      waitAndPrint((await openClient()).client, { id }, options, reviseWith),
    );
}
