import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "@/lib/platform/limits";
import { MAX_REQUEST_ENTRIES } from "@/lib/reviews/request";
import { taskMentionsIn } from "@/lib/reviews/task-mentions";
import { asksSomething } from "./messages/asks";
import { isGoAhead, requestFrom, type TrailStep, withoutCourtesies } from "./request-trail";

const prompt = (text: string) => ({
  type: "prompt",
  said: { text },
  mentions: taskMentionsIn(text),
  isGoAhead: isGoAhead(text),
});
const end = (question?: string) => ({ type: "turnEnd", asks: Boolean(question), question });
const PLAN = { type: "plan" };
const inOrder = (steps: object[]) => steps.map((step, at) => ({ ...step, at })) as TrailStep[];
const linesOf = (...steps: object[]) =>
  requestFrom(inOrder(steps)).entries.map(({ question, text }) => (question ? `${question} ${text}` : text));

test("a request goes back through questions, interruptions and go-aheads, and no further", () => {
  expect(linesOf(prompt("My salary"), end(), prompt("Add a cart"))).toEqual(["Add a cart"]);
  expect(linesOf(prompt("Add a cart"), end("Which store?"), prompt("Redis"))).toEqual([
    "Add a cart",
    "Which store? Redis",
  ]);
  expect(linesOf(prompt("Add a cart"), prompt("No, a basket"))).toEqual(["Add a cart", "No, a basket"]);
  expect(linesOf(prompt("Add a cart"), end(), prompt("OK, make a plan."))).toEqual(["Add a cart", "OK, make a plan."]);
  expect(linesOf(prompt("Add a cart"), PLAN, end("Tests too?"), prompt("Yes"))).toEqual(["Tests too? Yes"]);
  expect(linesOf(prompt("Add a cart"), PLAN)).toEqual([]);
});

test("a finished subject stays private, whatever is asked later", () => {
  const [salary, cart] = [prompt("My salary"), prompt("Add a cart")];
  expect(linesOf(salary, { type: "resumed" }, cart)).toEqual(["Add a cart"]);
  expect(linesOf(salary, end(), { type: "notice" }, end("Redo it?"), cart)).toEqual(["Redo it? Add a cart"]);
  expect(linesOf(cart, end("Where?"), { type: "resumed" }, prompt("Here"))).toEqual(["Add a cart", "Where? Here"]);
  const asks = (message: string) => asksSomething(withoutCourtesies(message));
  const closing = ["Is there anything else I can help with?", "What would you like to do next?", "Does that help?"];
  expect(closing.filter(asks)).toEqual([]);
  expect(["Redis, or something else?", "Which store? Anything else?"].map(asks)).toEqual([true, true]);
});

test("the latest prompt that names a task decides, until a plan has gone", () => {
  const numbers = (...steps: object[]) => requestFrom(inOrder(steps)).mentions.map(({ number }) => number);
  expect(numbers(prompt("Do #3"), prompt("Sorry, #4"), end("Now?"), prompt("Yes"))).toEqual([4]);
  expect(numbers(prompt("Do #3"), end(), prompt("Add a cart"))).toEqual([]);
  expect(numbers(prompt("Do #3"), PLAN, prompt("Shorter"))).toEqual([]);
  expect(numbers(prompt("Do task #7"), end("Which store?"), prompt("#2"))).toEqual([7]);
  expect(numbers(prompt("Find bugs"), { ...end(), lastItem: 3 }, prompt("Fix #2"))).toEqual([]);
  expect(numbers(prompt("Take one"), end("Which task?"), prompt("#2"))).toEqual([2]);
});

test("a request fits the limits, keeps its first prompt's start, and does not depend on the order of writing", () => {
  const text = fc.tuple(fc.constantFrom("a", "é", "語"), fc.integer({ min: 1, max: 9_000 }));
  const texts = fc.array(
    text.map(([letter, count]) => letter.repeat(count)),
    { minLength: 1, maxLength: 30, size: "max" },
  );
  fc.assert(
    fc.property(texts, (prompts) => {
      const steps = inOrder(prompts.flatMap((each) => [prompt(each), end(each)]));
      const { entries } = requestFrom(steps);
      const size = Buffer.byteLength(entries.map(({ text, question = "" }) => text + question).join(""));
      expect(size).toBeLessThanOrEqual(LIMITS.message);
      expect(entries).toHaveLength(Math.min(prompts.length, MAX_REQUEST_ENTRIES));
      expect(prompts[0].startsWith(entries[0].text)).toBe(true);
      expect(Boolean(entries[0].isCut)).toBe(entries[0].text !== prompts[0]);
      expect(requestFrom(steps.toReversed()).entries).toEqual(entries);
    }),
    { seed: 18, numRuns: 30 },
  );
});
