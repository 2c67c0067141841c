import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_MENTIONS, taskMentionsIn } from "./task-mentions";

const ID = "0123456789abcdef";
const found = (text: string, isPlan = false) =>
  taskMentionsIn(text, isPlan).map(({ id, number, isCertain }) => `${id ?? number}${isCertain ? "" : "?"}`);

test.for([
  [`Do https://desk.example.com/tasks/${ID}.`, [ID]],
  [`Work on this task (Countersign task ${ID}):`, [ID]],
  ["Plan task 12.", ["12"]],
  ["Take Task #12, please", ["12"]],
  ["Fix #12", ["12?"]],
  ["请处理＃１２，谢谢", ["12?"]],
  ["Do #12, as in #7. Do not touch task 9.", ["12?"]],
  ["It is not hard. Do #12.", ["12?"]],
  ["The cart does not total properly, fix task #12", ["12"]],
  [`This depends on https://desk.example.com/tasks/${ID}`, []],
  ["Fix issue #12, PR #13 and acme/shop#14", []],
  ["Use color: #333 and `#12` and &#12; and #12ab34", []],
  ["Run task 1.2\n```\ntask #4\n```", []],
])("the prompt %j names %j", ([text, tasks]) => expect(found(text as string)).toEqual(tasks));

test.for([
  ["# Add a cart (#12)", ["12?"]],
  ["# Add a cart\n\n**Task:** #12", ["12"]],
  ["# Add a cart\n\n- Task: #12", ["12"]],
  ["# Add a cart\n\nCountersign task 12", ["12"]],
  ["# Add a cart\n\n## Task 1: Model\n\n### Task #2: View\n\n- [ ] Task #3 follows task 2", []],
  [`# Add a cart\n\n${"Words. ".repeat(100)}Then #12.`, []],
])("the plan %j names %j", ([text, tasks]) => expect(found(text as string, true)).toEqual(tasks));

test("any text gives a bounded list of numbers and ids that it holds", () => {
  const words = fc.constantFrom("task", " ", "#", "12", "7", "/tasks/", ID, "\n", "```", "not ", ".", "é");
  const text = fc.array(words, { maxLength: 300, size: "max" }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, fc.boolean(), (written, isPlan) => {
      const mentions = taskMentionsIn(written, isPlan);
      expect(mentions.length).toBeLessThanOrEqual(MAX_MENTIONS);
      for (const { id, number } of mentions) expect(written).toContain(`${id ?? number}`);
    }),
    { seed: 18, numRuns: 200 },
  );
});
