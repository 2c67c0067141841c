import { expect, test } from "vitest";
import { takeTurns } from "./turns";

test("work waits for the work before it, also when that fails", async () => {
  const inTurn = takeTurns();
  const steps: string[] = [];
  const first = inTurn(async () => {
    await new Promise(setImmediate);
    steps.push("first");
    throw new Error("failed");
  });
  const second = inTurn(() => steps.push("second"));
  await expect(first).rejects.toThrow("failed");
  expect(await second).toBe(2);
  expect(steps).toEqual(["first", "second"]);
});
