import { expect, test } from "vitest";
import type { CommentView } from "./comments/comment";
import { receivedWith } from "./delivery";
import type { Decision, VersionInfo } from "./review";

const version = (number: number, decision: Decision, isDelivered: boolean) =>
  ({
    number,
    votes: [{ userId: "reviewer", decision, at: `${number}:30` }],
    deliveredWithoutRecord: isDelivered || undefined,
  }) as VersionInfo;

const comments = [
  { id: "thread", version: 1, at: "1:10", decision: null },
  { id: "first note", version: 1, at: "1:30", decision: "change_requested" },
  { id: "afterthought", version: 1, at: "1:40", decision: null },
  { id: "second note", version: 2, at: "2:30", decision: "change_requested" },
] as CommentView[];

test.each([
  [[version(1, "change_requested", true)], ["thread", "first note"]],
  [[version(1, "change_requested", false)], []],
  [[version(1, "change_requested", false), version(2, "approved", true)], ["second note"]],
  [
    [version(1, "change_requested", false), version(2, "change_requested", true)],
    ["thread", "afterthought", "second note"],
  ],
])("of a delivery by release 0.1.0, only what it must have sent counts as received (%#)", (versions, ids) => {
  expect([...receivedWith(versions, comments)]).toEqual(ids);
});
