import { expect, test } from "vitest";
import { positionIn, sortedByKey, taskKeyOf } from "./order";

test.each(["latest", "oldest"] as const)("a key in the order %s gives back its task's position", (order) => {
  expect(positionIn(taskKeyOf({ text: "", risk: "low", position: 42 }, order), order)).toBe(42);
});

test("numbers in titles sort by their value", () => {
  const tasks = ["step 10", "step 2", "step 1b"].map((text, position) => ({ text, position, risk: "low" as const }));
  const sorted = sortedByKey(tasks, (task) => taskKeyOf(task, "title"));
  expect(sorted.map(({ text }) => text)).toEqual(["step 1b", "step 2", "step 10"]);
});
