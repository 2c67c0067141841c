import { expect, test } from "vitest";
import { wordsFor } from "./sentences";

const nameOf = () => "Second Reviewer";

test("a type with no sentence reads by its name, with or without a subject", () => {
  expect(wordsFor({ type: "example.thing_done" }, true, nameOf).before).toBe("recorded “example thing done” on");
  expect(wordsFor({ type: "example.thing_done" }, false, nameOf).before).toBe("recorded “example thing done”");
});

test("a sentence can name other people after its subject", () => {
  const event = { type: "review.assigned", assigneeId: "second" };
  expect(wordsFor(event, true, nameOf)).toEqual({ before: "assigned", after: "to Second Reviewer" });
});
