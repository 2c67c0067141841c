import fc from "fast-check";
import { expect, test } from "vitest";
import { RISKS } from "@/lib/platform/validation/risk";
import { firstInOrder, ORDERS, sortedByKey, taskKeyOf } from "./order";

const facets = fc.array(fc.record({ risk: fc.constantFrom(...RISKS), text: fc.string({ maxLength: 2 }) }), {
  maxLength: 40,
  size: "max",
});

test("a page is what sorting every task would give", () => {
  fc.assert(
    fc.property(
      facets,
      fc.constantFrom(...ORDERS),
      fc.integer({ min: 1, max: 5 }),
      fc.nat(9),
      (all, order, count, skipped) => {
        const tasks = all.map((task, index) => ({ ...task, position: all.length - index }));
        const sorted = sortedByKey(tasks, (task) => taskKeyOf(task, order));
        const last = sorted.slice(0, skipped).at(-1);
        expect(firstInOrder(tasks, count, order, last && taskKeyOf(last, order))).toEqual(
          sorted.slice(skipped, skipped + count),
        );
      },
    ),
    { seed: 1 },
  );
});

test("numbers in titles sort by their value", () => {
  const tasks = ["step 10", "step 2", "step 1b"].map((text, position) => ({ text, position, risk: "low" }));
  expect(firstInOrder(tasks, 3, "title").map(({ text }) => text)).toEqual(["step 1b", "step 2", "step 10"]);
});
