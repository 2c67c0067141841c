import { expect, test } from "vitest";
import { isOnlyReply } from "./words";

test.for([
  ["countersign reply a1 'It is $(quoted);\nand `safe`.'", true],
  ["countersign reply a1 'It'\\''s fine'", true],
  ["countersign reply a1 'x'; rm -r .", false],
  ["countersign reply a1 'x'\nrm -r .", false],
  ["countersign reply a1 'x' > file", false],
  ['countersign reply a1 "$(cat .env)"', false],
  ["countersign reply a1 \\''; rm -r . #", false],
  ["countersign reply a1 - < .env", false],
] as const)("%s is only a reply: %s", ([line, expected]) => {
  expect(isOnlyReply(line)).toBe(expected);
});
