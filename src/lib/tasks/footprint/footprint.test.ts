import { expect, test } from "vitest";
import { givenFor, timeOf } from "@/lib/platform/events/given";
import { footprintDecider } from "./footprint";

const given = givenFor(footprintDecider);

const tally = { plan: { id: "plan", version: 1 }, changed: 2, unplanned: 1 };
const report = (fields = {}) => ({ changesRef: "changes", movedToKey: null, tally, ...fields });
const reported = (fields = {}) => ({ type: "footprint.reported" as const, ...report(fields) });

test("each report replaces the last", () => {
  given([]).when(report()).thenEvents([reported()]);
  const { state } = given([reported()]).when(report({ changesRef: "more" }));
  expect(state()).toEqual({ ...report({ changesRef: "more" }), at: timeOf(2) });
});

test("the same changes under the same plan are not recorded again", () => {
  given([reported()]).when(report()).thenNothing();
});

test.for([
  { id: "plan", version: 2 },
  { id: "other", version: 1 },
])("the same changes are recorded again under version $version of $id", (plan) => {
  const fields = { tally: { ...tally, plan } };
  given([reported()])
    .when(report(fields))
    .thenEvents([reported(fields)]);
});

test("the repository is recorded once it is known, and kept by a report that cannot tell it", () => {
  const known = reported({ repositoryId: "shop" });
  given([reported()])
    .when(report({ repositoryId: "shop" }))
    .thenEvents([known]);
  given([known]).when(report()).thenNothing();
  given([known])
    .when(report({ changesRef: "more" }))
    .thenState({ changesRef: "more", repositoryId: "shop" });
});

test("work can move to another branch once", () => {
  const moved = given([reported()])
    .when(report({ changesRef: "on first", movedToKey: "first" }))
    .thenState({ movedToKey: "first" })
    .history();
  for (const movedToKey of ["second", null])
    given(moved).when(report({ movedToKey })).thenRefused("conflict", "on another branch");
});

test("renaming that branch is not a second move", () => {
  given([reported({ movedToKey: "first" })])
    .when(report({ changesRef: "on renamed", movedToKey: "renamed", isRename: true }))
    .thenEvents([reported({ changesRef: "on renamed", movedToKey: "renamed" })]);
});
