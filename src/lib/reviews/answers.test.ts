import fc from "fast-check";
import { expect, test } from "vitest";
import { joinAnswer, partsOf } from "./answers";

const asked = (labels: string[], multiSelect = true) => ({ multiSelect, options: labels.map((label) => ({ label })) });
const LABELS = ["Lint", "Unit", "Lint, Unit and E2E"];

test.each([
  ["Lint, Unit and E2E", true, ["Lint, Unit and E2E"]],
  ["Lint, Unit and E2E, Lint", true, ["Lint, Unit and E2E", "Lint"]],
  ["Unit, Lint, only on CI, Unit", true, ["Unit", "Lint", "only on CI, Unit"]],
  ["Lint, but only on CI", false, ["Lint, but only on CI"]],
])("%s is read as its parts", (answer, multiSelect, parts) => {
  expect(partsOf(answer, asked(LABELS, multiSelect))).toEqual(parts);
});

test("reading a text into parts loses and adds nothing", () => {
  const text = fc.array(fc.constantFrom("a", "b", "a b"), { minLength: 1 }).map((words) => words.join(", "));
  fc.assert(
    fc.property(fc.array(text), text, (labels, answer) => {
      expect(joinAnswer(partsOf(answer, asked(labels)))).toBe(answer);
    }),
    { seed: 13 },
  );
});
