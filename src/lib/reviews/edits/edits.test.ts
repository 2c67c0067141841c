import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_POLICY, type Policy } from "@/lib/identity/projects/policy";
import type { ReviewInfo } from "../review";
import { requirementOf } from "../test-support";
import { lackingIn } from "./changes";
import { costOfEdit } from "./cost";

const editsOf = (...texts: string[]) =>
  texts.slice(1).map((after, index) => ({ version: index + 2, before: texts[index] ?? "", after }));
const versionsLacking = (text: string, ...texts: string[]) =>
  [...new Set(lackingIn(text, editsOf(...texts)).map(({ version }) => version))].join();

const FIVE = "First we allow five requests a minute for each user.";
const TEN = FIVE.replace("five", "ten");

test.for([
  ["a replacement that is undone", FIVE, [FIVE, TEN], "2"],
  ["one that is kept", `${TEN}\nMore.`, [FIVE, TEN], ""],
  ["one whose line has changed elsewhere", TEN.replace("user", "account"), [FIVE, TEN], ""],
  ["one that is wrapped anew", TEN.replace("ten ", "ten\r\n  "), [FIVE, TEN], ""],
  ["one that is replaced in turn", FIVE.replace("five", "six"), [FIVE, TEN], "2"],
  ["a removed line that is back", "Keep.\nDrop it.\nMore.", ["Keep.\nDrop it.", "Keep."], "2"],
  ["an added line that is gone", "Keep.\nOther.", ["Keep.", "Keep.\nBack up first."], "2"],
  ["a cut ending that is back", "So copy the table and drop it", ["Copy the table and drop it", "Copy the table"], "2"],
  ["a removed step that is back under another number", "1. A\n2. B\n3. Drop", ["1. A\n2. Drop", "1. A"], "2"],
  ["steps that are only numbered anew", "1. New\n2. A\n3. C", ["1. A\n2. B\n3. C", "1. A\n2. C"], ""],
  ["an order that is undone", "A\nDeploy\nBack up\nZ!", ["A\nDeploy\nBack up\nZ", "A\nBack up\nDeploy\nZ"], "2"],
  ["one that stands", "A!\nBack up\nDeploy\nZ!", ["A\nDeploy\nBack up\nZ", "A\nBack up\nDeploy\nZ"], ""],
  ["a repeated line that is gone", "Test\nB\nShip\nZ", ["Test\nB\nShip", "Test\nB\nTest\nShip"], "2"],
  ["one of two that is back", "Push\nB\nPush\nC\nZ", ["Push\nB\nPush\nC", "Push\nB\nC"], "2"],
  ["an edit that a reviewer undid", FIVE, [FIVE, TEN, FIVE], ""],
  ["only the earlier of two", `${FIVE}\nTest.`, [FIVE, TEN, `${TEN}\nTest.`], "2"],
  ["a script without spaces", "然后每分钟允许十次请求。", ["首先每分钟允许五次请求。", "首先每分钟允许十次请求。"], ""],
] as [string, string, string[], string][])("%s", ([, text, texts, expected]) => {
  expect(versionsLacking(text, ...texts)).toBe(expected);
});

test("the edited text lacks nothing, and the text before an edit that added a line lacks it", () => {
  const text = fc.array(fc.constantFrom("a b", "a c", "b", "c d e", "")).map((lines) => lines.join("\n"));
  fc.assert(
    fc.property(text, text, (before, after) => {
      expect(versionsLacking(after, before, after)).toBe("");
      expect(versionsLacking(before, before, `${after}\nnew words`)).toBe("2");
    }),
    { seed: 1 },
  );
});

function costFor(editor: string, team: string[], policy: Partial<Policy>, voters: string[] = [], since = policy) {
  const votes = voters.map((userId) => ({ userId, decision: "approved" }));
  const review = {
    kind: "plan",
    state: "pending",
    versions: [{ risk: "low", authorIds: ["ada"], requirement: requirementOf(policy), votes }],
  };
  const personOf = (id: string) => ({ id, role: "reviewer" as const });
  return costOfEdit(review as ReviewInfo, { ...DEFAULT_POLICY, ...since }, personOf(editor), team.map(personOf));
}

test("an edit costs its maker's say only where authors may not approve", () => {
  const strict = { authorMayApprove: false };
  expect(costFor("bob", ["ada", "bob"], {})).toMatchObject({ losesSay: false, approvesAlone: true, strands: false });
  expect(costFor("bob", ["ada", "bob"], strict)).toMatchObject({
    mayApprove: false,
    strands: true,
    cheaperIds: ["ada"],
  });
  expect(costFor("bob", ["ada", "bob", "cy"], strict)).toMatchObject({ losesSay: true, strands: false });
  expect(costFor("bob", ["ada", "bob"], {}, [], strict)).toMatchObject({ mayApprove: false, strands: true });
  expect(costFor("ada", ["ada", "bob"], strict)).toMatchObject({ losesSay: false, strands: false, cheaperIds: [] });
  expect(costFor("bob", ["ada", "bob"], { approvals: 2 }, ["ada"])).toMatchObject({
    droppedIds: ["ada"],
    mayApprove: true,
    approvesAlone: false,
  });
});
