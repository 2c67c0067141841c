import fc from "fast-check";
import { expect, test } from "vitest";
import { lastItemIn, MAX_MENTIONS, taskMentionsIn } from "./task-mentions";

const ID = "0123456789abcdef";
const found = (text: string, isPlan = false) =>
  taskMentionsIn(text, isPlan).map(({ id, number, isCertain }) => `${id ?? number}${isCertain ? "" : "?"}`);

test.for([
  [`Do https://desk.example.com/tasks/${ID}.`, [ID]],
  [`Work on this task (Countersign task ${ID}):`, [ID]],
  ["Plan task 12.", ["12?"]],
  ["Do #3, #4 and #5", ["3?", "4?", "5?"]],
  ["Can you work on #12?", ["12?"]],
  ["Do task #12 in Countersign", ["12"]],
  ["Implement task 3 from docs/plan.md. Then do task #2 of the plan.", []],
  ["Task 1: add a cart. Celery task 17 times out.", []],
  ["Invoice #12 is wrong, which is our #1 complaint. Go with #2.", []],
  ["Fix issues #12 and #13. Don't touch task #3, #4 or #5.", []],
  ["I finished task #3. Task #4 is done. Task #5 broke it. Skip task #6.", []],
  ["Take Task #12, please", ["12"]],
  ["Fix #12", ["12?"]],
  ["Build what is described in #12", ["12?"]],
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
  ['---\ntask: "#12"\n---\n# Add a cart', ["12"]],
  ["# A cart for #12, from the PR (#13)", ["12?"]],
  ["# Add a cart\n\n- Task: #12", ["12"]],
  ["# Add a cart\n\nCountersign task 12", ["12"]],
  ["# Add a cart\n\n## Task 1: Model\n\n### Task #2: View\n\n- [ ] Task #3 follows task 2", []],
  [`# Add a cart\n\n${"Words. ".repeat(100)}Then #12.`, []],
])("the plan %j names %j", ([text, tasks]) => expect(found(text as string, true)).toEqual(tasks));

test("an agent's list is known by its highest number", () => {
  const messages = ["1. Redis\n2. Files", "**1.** A\n### 3) B", "**Option 2:** A", "| 4 | A |", "It has 12 files."];
  expect(messages.map(lastItemIn)).toEqual([2, 3, 2, 4, 0]);
});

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
