import { test } from "vitest";
import { givenFor, member, timeOf } from "@/lib/platform/events/given";
import { refreshDecider } from "./decider";

const given = givenFor(refreshDecider);

const loaded = { type: "refresh.loaded", worktreeId: "worktree", loadedRef: "first", revision: 1 } as const;
const notified = (revision: number) => ({ type: "refresh.notified", revision }) as const;
const delivered = (revision: number) => ({ type: "refresh.delivered", revision }) as const;

test("what a session has loaded is recorded once", () => {
  given([]).when(loaded).thenEvents([loaded]).thenState({ revision: 1, notice: null, receipt: null });
  given([loaded]).when(loaded).thenNothing();
});

test("loading another harness clears the notice and its receipt", () => {
  given([loaded, notified(2), delivered(2)])
    .when({ ...loaded, loadedRef: "second", revision: 2 })
    .thenState({ loadedRef: "second", revision: 2, notice: null, receipt: null });
});

test("a notice records who sent it, and is not yet delivered", () => {
  given([loaded])
    .when(notified(2), member("grace"))
    .thenEvents([notified(2)])
    .thenState({ notice: { revision: 2, at: timeOf(2), userId: "grace" }, receipt: null });
});

test("a notice can be sent again until it is delivered", () => {
  given([loaded, notified(2)])
    .when(notified(2))
    .thenEvents([notified(2)]);
  given([loaded, notified(2), delivered(2)])
    .when(notified(2))
    .thenNothing();
});

test("a later revision needs a notice of its own", () => {
  given([loaded, notified(2), delivered(2)])
    .when(notified(3))
    .thenEvents([notified(3)]);
});

test("a delivery is recorded once", () => {
  const { history } = given([loaded, notified(2)])
    .when(delivered(2))
    .thenState({ receipt: { revision: 2, at: timeOf(3) } });
  given(history()).when(delivered(2)).thenNothing();
});

test.for([notified(2), delivered(2)])("$type does nothing if the session's harness is unknown", (fact) => {
  given([]).when(fact).thenNothing();
});
