import { describe, expect, test } from "vitest";
import { SYSTEM } from "@/lib/platform/events/decider";
import { agentOf, givenFor, member, timeOf } from "@/lib/platform/events/given";
import { reviewDecider } from "@/lib/reviews/decider";
import { plan } from "@/lib/reviews/kinds/plan";
import { isFinished, needsApplying } from "@/lib/reviews/review";
import { edit, FIRST, propose, vote } from "@/lib/reviews/test-support";
import { applicationDecider } from "./application";
import { CHANGE_SET } from "./change-set";
import { changeSet } from "./kind";

const [agent, bob] = [agentOf("ada"), member("bob")];
const given = givenFor(reviewDecider({ [CHANGE_SET]: changeSet, plan }), bob);
const historyAfter = (history, command, actor = bob) => given(history).when(command, actor).history();

const request = { type: "requestApply", checkoutId: "checkout" };
const start = { type: "startApply" };
const end = (state: string, commit = null) => ({ type: "endApply", state, commit, detailRef: "detail" });
const discard = { type: "withdraw", reason: "discarded" };
const erase = { type: "erase", number: 1 };

const pending = historyAfter([], propose(CHANGE_SET, "first"), agent);
const approved = historyAfter(pending, vote("approved"));
const queued = historyAfter(approved, request);
const started = historyAfter(queued, start, SYSTEM);
const HISTORIES = {
  pending,
  rejected: historyAfter(pending, vote("rejected")),
  approved,
  delivered: historyAfter(approved, { type: "deliver", digest: FIRST, mode: null }, agent),
  queued,
  started,
  applied: historyAfter(started, end("applied", "abc123"), SYSTEM),
  failed: historyAfter(started, end("failed"), SYSTEM),
  conflict: historyAfter(started, end("conflict"), SYSTEM),
  discarded: historyAfter(queued, discard),
};
const statesWhere = (holds) => Object.keys(HISTORIES).filter((name) => holds(given(HISTORIES[name]).state()));

describe("asking to apply", () => {
  test("an approved change set is queued, with who confirmed it", () => {
    given(approved)
      .when(request)
      .thenEvents([{ type: "review.apply_requested", digest: FIRST, checkoutId: "checkout" }])
      .thenState({ application: { state: "queued", attempt: 1, byId: "bob", checkoutId: "checkout", commit: null } });
  });

  test.for(["pending", "rejected", "discarded"])("one that is %s is refused", (name) => {
    given(HISTORIES[name]).when(request).thenRefused("conflict", "Only an approved change set");
  });

  test.for(["queued", "started", "applied"])("one that is %s is not queued again", (name) => {
    given(HISTORIES[name]).when(request).thenNothing();
  });

  test.for(["failed", "conflict"])("one that ended as %s gets a further attempt", (name) => {
    given(HISTORIES[name])
      .when(request, member("cy"))
      .thenState({ application: { state: "queued", attempt: 2, byId: "cy", detailRef: null } });
  });

  test("a kind with no decider of its own cannot be applied", () => {
    const approvedPlan = historyAfter(historyAfter([], propose("plan", "first"), agent), vote("approved"));
    expect(given(approvedPlan).when(request).events).toThrow("takes no requestApply command");
  });
});

describe("applying", () => {
  test("a queued change set is started", () => {
    given(queued)
      .when(start, SYSTEM)
      .thenEvents([{ type: "review.apply_started" }])
      .thenState({ application: { state: "started", byId: "bob" } });
  });

  test.for(["approved", "started", "applied", "failed", "discarded"])("one that is %s is not started", (name) => {
    given(HISTORIES[name]).when(start, SYSTEM).thenNothing();
  });

  test("one whose approval was taken back while it was queued is not started", () => {
    given(historyAfter(queued, { type: "reopen", userId: "bob" }))
      .when(start, SYSTEM)
      .thenNothing();
  });

  test("the connector's answer records the commit", () => {
    given(started)
      .when(end("applied", "abc123"), SYSTEM)
      .thenEvents([{ type: "review.apply_ended", state: "applied", commit: "abc123", detailRef: "detail" }])
      .thenState({ state: "approved", application: { state: "applied", commit: "abc123", at: timeOf(5) } });
  });

  test("copying it to another worktree leaves the first commit on record", () => {
    given(HISTORIES.applied)
      .when({ type: "bring", worktreeId: "other", commit: "def456" })
      .thenEvents([{ type: "review.brought", worktreeId: "other", commit: "def456" }])
      .thenState({ application: { state: "applied", commit: "abc123" } });
  });

  test("it is listed to apply while it is approved, and neither applied nor being applied", () => {
    expect(statesWhere(needsApplying)).toEqual(["approved", "delivered", "failed", "conflict"]);
  });

  test("being applied finishes it, and reaching the agent does not", () => {
    expect(statesWhere(isFinished)).toEqual(["rejected", "applied", "discarded"]);
  });
});

describe("replacing, discarding and erasing", () => {
  test.for([
    ["a revision", queued, propose(CHANGE_SET, "second"), "pending"],
    ["a merge with the changed files", HISTORIES.conflict, edit("second", { reopens: true }), "pending"],
    ["discarding", queued, discard, "withdrawn"],
    ["erasing", queued, erase, "withdrawn"],
  ])("%s clears the attempt to apply", ([, history, command, expected]) => {
    const { state, application } = given(history).when(command).state();
    expect([state, application]).toEqual([expected, undefined]);
  });

  test("while the connector works, it can be neither discarded nor erased", () => {
    for (const command of [discard, erase]) given(started).when(command).thenRefused("conflict", "is being applied");
  });

  test("once applied it cannot be discarded, but its text can be erased", () => {
    given(HISTORIES.applied).when(discard).thenRefused("conflict", "Revert it instead");
    given(HISTORIES.applied)
      .when(erase)
      .thenEvents([{ type: "review.version_erased", number: 1 }])
      .thenState({ application: { state: "applied" } });
  });

  test("only a conflict's details quote the files, and so are erased with them", () => {
    const quotingRefs = (name) => HISTORIES[name].flatMap(({ event }) => applicationDecider.quotingRefOf(event) ?? []);
    expect(["applied", "failed", "conflict"].map(quotingRefs)).toEqual([[], [], ["detail"]]);
  });
});
