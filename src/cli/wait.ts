import type { Client } from "@/connector/repositories/client";
import type { Submitted } from "@/connector/reviews/wait";
import { durationUpTo } from "./duration";
import { EXIT, inform, type JsonOption, printResult } from "./output";

export interface WaitOptions extends JsonOption {
  timeout?: number;
}

export const TIMEOUT_OPTION = [
  "--timeout <duration>",
  "wait this long, and withdraw it if nobody has decided (default: 24h)",
  durationUpTo("14d"),
] as const;

/** `reviseWith` returns the command that submits the next version. */
export async function waitAndPrint(
  client: Client,
  review: Submitted,
  options: WaitOptions,
  reviseWith: (taskId: string | null) => string,
) {
  const { acknowledge, awaitOutcome, DEFAULT_WAIT_MS, receiptFor, withdrawOn } = await import(
    "@/connector/reviews/wait"
  );
  // Only Ctrl+C withdraws. An agent's shell ends a long command with SIGTERM, and `plan wait` then resumes.
  withdrawOn(["SIGINT"], client, review, EXIT.failure);
  const outcome = await awaitOutcome(client, review, options.timeout ?? DEFAULT_WAIT_MS, ({ message }) =>
    inform(`${message} Still waiting.`),
  );
  const { state, message, taskId, approved } = outcome;
  const paragraphs = [message];
  if (approved?.edited) paragraphs.push("The approved text:", approved.content);
  if (state === "change_requested") paragraphs.push(`Submit the revision with: ${reviseWith(taskId)}`);
  printResult({ value: outcome, text: paragraphs.join("\n\n"), negative: !approved }, options);
  await acknowledge(client, receiptFor(outcome));
}
