import { expect, test } from "vitest";
import { erasureDecider } from "./erasure";
import { givenFor } from "./given";

const given = givenFor(erasureDecider);

test("an erasure is one event, and its state is what was asked for", () => {
  const erasure = { tombstones: { title: '"[erased]"' }, redactions: { plan: "rest" }, versionDigests: ["version"] };
  const erased = given([])
    .when(erasure)
    .thenEvents([{ type: "content.erased", ...erasure }]);
  expect(erased.state()).toEqual(erasure);
});
