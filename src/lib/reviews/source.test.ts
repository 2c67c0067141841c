import { expect, test } from "vitest";
import { sourceFields } from "./source";

test("a target may be named in any script, but not so that it reads as another", () => {
  const accepts = (branch: string) =>
    sourceFields.target.safeParse({ machine: "desk", repository: "shop", worktree: "/shop", branch }).success;
  expect(["תיקון\u200F-1", "\u202Eniam"].map(accepts)).toEqual([true, false]);
});
