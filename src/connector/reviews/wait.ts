import pRetry from "p-retry";
import type { Client } from "@/connector/repositories/client";
import { isOutage, ServerError } from "@/connector/repositories/request";
import type { Inputs, Outcome } from "@/server/app/api/router-type";

export const DEFAULT_WAIT_MS = 24 * 3_600_000;
/** Long enough for a server to restart, and short enough to report an outage quickly. */
export const RESTART_MS = 4_000;
const ONE_CALL_MS = 45_000;
const [FIRST_RETRY_MS, MAX_RETRY_MS] = [50, 1_000];

const isTransient = (error: unknown): error is ServerError =>
  (error instanceof ServerError && (error.status ?? 0) >= 500) || isOutage(error);

interface RetryOptions {
  /** When to give up, in epoch milliseconds. */
  until?: number;
  /** Called once, before the first retry. */
  onOutage?(error: ServerError): void;
}

/** Retries an idempotent call while the server is unreachable or failing. */
export const retryOnOutage = <Result>(
  call: () => Promise<Result>,
  { until = Date.now() + RESTART_MS, onOutage }: RetryOptions = {},
): Promise<Result> =>
  pRetry(call, {
    retries: Number.POSITIVE_INFINITY,
    minTimeout: FIRST_RETRY_MS,
    maxTimeout: MAX_RETRY_MS,
    maxRetryTime: Math.max(0, until - Date.now()),
    shouldRetry({ error, attemptNumber }) {
      // `maxRetryTime` does not count time that the machine spends asleep, so check the clock too.
      if (!isTransient(error) || Date.now() >= until) return false;
      if (attemptNumber === 1) onOutage?.(error);
      return true;
    },
  });

export interface Submitted {
  id: string;
  /** The version that was submitted. The approval of a later submission does not release this waiter. */
  digest?: string;
  /** A reviewer's question ends the wait too, with the review still pending. */
  takesQuestions?: boolean;
}

/** The wait expired while the server was unreachable, so the review could not be withdrawn. */
export class ExpiredUnreachable extends Error {}

/** Waits, across restarts, until the review is no longer pending. After `waitMs` it withdraws the review as expired. */
export async function awaitOutcome(
  client: Client,
  { id, digest, takesQuestions }: Submitted,
  waitMs: number,
  onOutage?: RetryOptions["onOutage"],
): Promise<Outcome> {
  const until = Date.now() + waitMs;
  const deadline = new Date(until).toISOString();
  const left = () => Math.max(0, Math.min(ONE_CALL_MS, until - Date.now()));
  const ask = () => client.review.wait.mutate({ id, digest, deadline, waitMs: left(), takesQuestions });
  try {
    for (;;) {
      const outcome = await retryOnOutage(ask, { until, onOutage });
      if (outcome.state !== "pending" || outcome.questions) return outcome;
      // If a decision came first, the withdrawal does nothing and the next poll returns the decision.
      if (left() === 0) await client.review.withdraw.mutate({ id, digest, reason: "expired" });
    }
  } catch (error) {
    throw isTransient(error) ? new ExpiredUnreachable(`The wait expired with no decision. ${error.message}`) : error;
  }
}

export type Receipt = Inputs["review"]["acknowledge"];

/** A withdrawn or superseded review has no receipt. */
export const receiptFor = ({ id, digest, state, commentIds, questions }: Outcome): Receipt | undefined =>
  state === "withdrawn" || state === "superseded" ? undefined : { id, digest, commentIds, questionIds: questions?.ids };

/** Tells the server what the agent has received. A failure is ignored, because the agent has it anyway. */
export async function acknowledge(client: Client, receipt: Receipt | undefined) {
  if (!receipt) return;
  const send = () => client.review.acknowledge.mutate(receipt, { signal: AbortSignal.timeout(RESTART_MS) });
  await retryOnOutage(send).catch(() => {});
}

/** Gives up early, because Claude Code kills a hook 1.5 s after asking it to stop. */
export const withdrawInterrupted = (client: Client, { id, digest }: Submitted) =>
  client.review.withdraw.mutate({ id, digest, reason: "interrupted" }, { signal: AbortSignal.timeout(1_200) });

/** On one of these signals, withdraws the review and ends the process. Returns a function that undoes this. */
export function withdrawOn(
  signals: NodeJS.Signals[],
  client: Client,
  review: Submitted,
  exitCode: number,
  beforeExit?: () => Promise<void>,
) {
  async function withdraw() {
    await withdrawInterrupted(client, review).catch(() => {});
    await beforeExit?.();
    process.exit(exitCode);
  }
  for (const signal of signals) process.once(signal, withdraw);
  return () => {
    for (const signal of signals) process.off(signal, withdraw);
  };
}
