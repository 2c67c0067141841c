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
  inform(`\nA sample plan is waiting for a decision at ${review.url}\nPress Ctrl+C to withdraw it.`);
  await waitAndReport(client, review, { exitCodeIfInterrupted: EXIT.success }, (outcome) => {
    const text = `\n${describeSampleOutcome(outcome)}`;
    if (json) inform(text);
    else printResult({ value: outcome, text });
  });
}
