import type { Connection } from "@/connector/repositories/connection";
import { EXIT, inform, type JsonOption, printResult } from "./output";
import { waitAndReport } from "./wait";

/**
 * Sends the sample plan and waits for the decision, as an agent would. `connect` has succeeded by now and has printed
 * its result, so neither a rejection nor Ctrl+C is a failure, and `--json` gets no second value.
 */
export async function trySample(connection: Connection, { json }: JsonOption) {
  const { createClient } = await import("@/connector/repositories/client");
  const { describeSampleOutcome, submitSamplePlan } = await import("@/connector/app/sample-plan");
  const client = createClient(connection);
  const review = await submitSamplePlan(client);
  const who = review.terminalMayAnswer ? "" : "\nThis project's policy may need a teammate to approve it.";
  inform(`\nA sample plan is waiting for a decision at ${review.url}${who}\nPress Ctrl+C to withdraw it.`);
  // The sample is not work, so it should not stay on the team's board.
  async function archive() {
    const options = { signal: AbortSignal.timeout(3_000) };
    if (review.taskId) await client.task.archive.mutate({ id: review.taskId }, options).catch(() => {});
  }
  const onInterrupt = () => archive().then(() => inform("\nStopped waiting for the sample plan."));
  await waitAndReport(client, review, { exitCodeIfInterrupted: EXIT.success, onInterrupt }, (outcome) => {
    const text = `\n${describeSampleOutcome(outcome)}`;
    if (json) inform(text);
    else printResult({ value: outcome, text });
  });
  await archive();
}
