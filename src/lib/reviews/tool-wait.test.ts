import { expect, onTestFinished, test, vi } from "vitest";
import { waitUpTo } from "./tool-wait";

const PENDING = { state: "pending" };

test.each([
  ["its time is up", 100_000, [], [45_000, 45_000, 10_000]],
  ["one request is over, if it is short", 0, [], [0]],
  ["there is a decision", 3_600_000, [PENDING, { state: "approved" }], [45_000, 45_000]],
  ["a reviewer asks something", 3_600_000, [{ ...PENDING, questions: {} }], [45_000]],
])("a wait goes on until %s", async (_, totalMs, outcomes, expected) => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const requests: number[] = [];
  const outcome = await waitUpTo(totalMs, async (waitMs) => {
    vi.setSystemTime(Date.now() + waitMs);
    return outcomes[requests.push(waitMs) - 1] ?? PENDING;
  });
  expect([requests, outcome]).toEqual([expected, outcomes.at(-1) ?? PENDING]);
});
