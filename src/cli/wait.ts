import type { Client } from "@/connector/repositories/client";
import type { Submitted } from "@/connector/reviews/wait";
import type { Outcome } from "@/server/app/api/router-type";
import { durationUpTo } from "./duration";
import { EXIT, inform, type JsonOption, printResult } from "./output";

export interface WaitOptions extends JsonOption {
  timeout?: number;
  questions?: boolean;
}

export const QUESTIONS_OPTION = [
  "--questions",
  "for an agent: also stop waiting for a reviewer's question, print it and exit 1",
] as const;

export const TIMEOUT_OPTION = [
  "--timeout <duration>",
  "wait this long, and withdraw it if nobody has decided (default: 24h)",
  durationUpTo("14d"),
] as const;

interface Waiting {
  timeout?: number;
  exitCodeIfInterrupted: number;
  onInterrupt?(): Promise<void>;
}

/** Waits for the outcome, and tells the server that it has been received once `report` has shown it. */
export async function waitAndReport(
  client: Client,
  review: Submitted,
  { timeout, exitCodeIfInterrupted, onInterrupt }: Waiting,
  report: (outcome: Outcome) => void,
) {
  const { acknowledge, awaitOutcome, DEFAULT_WAIT_MS, receiptFor, withdrawOn } = await import(
    "@/connector/reviews/wait"
  );
  // Only Ctrl+C withdraws. An agent's shell ends a long command with SIGTERM, and `plan wait` then resumes.
  withdrawOn(["SIGINT"], client, review, exitCodeIfInterrupted, onInterrupt);
  const outcome = await awaitOutcome(client, review, timeout ?? DEFAULT_WAIT_MS, ({ message }) =>
    inform(`${message} Still waiting.`),
  );
  if (outcome.questions) {
    const { findCheckout } = await import("@/connector/repositories/checkout");
    await (await import("@/connector/agents/write-gate/refresh")).refreshWriteGateOf(findCheckout());
  }
  report(outcome);
  await acknowledge(client, receiptFor(outcome));
}

/** `reviseWith` returns the command that submits the next version. */
export const waitAndPrint = (
  client: Client,
  review: Submitted,
  options: WaitOptions,
  reviseWith: (taskId: string | null) => string,
) =>
  waitAndReport(
    client,
    { ...review, takesQuestions: options.questions },
    { ...options, exitCodeIfInterrupted: EXIT.failure },
    (outcome) => {
      const { state, message, taskId, approved, questions } = outcome;
      const paragraphs = questions ? [questions.message, `Then wait again on the review ${review.id}.`] : [message];
      if (approved?.edited) paragraphs.push("The approved text:", approved.content);
      if (state === "change_requested") paragraphs.push(`Submit the revision with: ${reviseWith(taskId)}`);
      printResult({ value: outcome, text: paragraphs.join("\n\n"), negative: !approved }, options);
    },
  );

/** Says where a submitted review is and, if the options ask for it, waits. `command` is the one that has `wait`. */
export async function printOrWait(
  client: Client,
  review: Submitted & { url: string; version: number; warning?: string },
  options: WaitOptions & { wait?: boolean },
  {
    command,
    reviseWith,
    details = [],
  }: { command: string; reviseWith: (taskId: string | null) => string; details?: string[] },
) {
  if (review.warning) inform(review.warning);
  const resume = `countersign ${command} wait ${review.id}${options.questions ? " --questions" : ""}`;
  const text = [
    `Version ${review.version} is at ${review.url}`,
    ...details,
    `To wait for the decision: ${resume}`,
  ].join("\n");
  if (!options.wait && !options.timeout && !options.questions) return printResult({ value: review, text }, options);
  inform(`Waiting for review at ${review.url}\nIf this command is interrupted, resume with: ${resume}`);
  await waitAndPrint(client, review, options, reviseWith);
}
