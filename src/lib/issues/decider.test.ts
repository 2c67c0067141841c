import { describe, expect, test } from "vitest";
import { givenFor, member } from "@/lib/platform/events/given";
import type { Failure } from "./failures";
import { type IssueEvent, issueDecider } from "./issue";

const given = givenFor(issueDecider);

const drafted: IssueEvent = { type: "issue.drafted", origin: "agent" };
const started: IssueEvent = { type: "issue.send_started", version: 1, loginRef: "login" };
const ended = (failure: Failure | null, attempt = 1): IssueEvent => ({ type: "issue.send_ended", attempt, failure });
const filed: IssueEvent = { type: "issue.filed", number: 7, placeRef: "place", state: "open" };

describe("a draft", () => {
  test("starts with its origin and nothing else", () => {
    const { state } = given([]).when(drafted).thenEvents([drafted]);
    expect(state()).toEqual({ origin: "agent", removed: {}, checks: [], kept: {}, attempts: [], filed: null });
  });

  test("logs each revision", () => {
    const revised: IssueEvent = { type: "issue.revised", version: 2 };
    given([drafted]).when(revised).thenEvents([revised]);
  });

  test("counts the credentials that each version lost", () => {
    given([drafted, { type: "issue.credentials_removed", version: 1, count: 2 }])
      .when({ type: "issue.credentials_removed", version: 2, count: 1 })
      .thenState({ removed: { 1: 2, 2: 1 } });
  });

  test("is checked once for each version and checkout", () => {
    const checked = (version: number, checkoutId: string, findingsRef = "findings"): IssueEvent => ({
      type: "issue.checked",
      version,
      checkoutId,
      findingsRef,
    });
    const once = given([drafted, checked(1, "laptop")]);
    once.when(checked(1, "laptop", "other findings")).thenNothing();
    once.when(checked(2, "laptop")).thenState({ checks: [{ version: 1 }, { version: 2 }] });
    once.when(checked(1, "desktop")).thenEvents([checked(1, "desktop")]);
  });
});

describe("keeping findings", () => {
  const kept = (...keys: string[]): IssueEvent => ({ type: "issue.kept", keys });
  const unkept = (...keys: string[]): IssueEvent => ({ type: "issue.unkept", keys });

  test("each stays in the name of the person who kept it first", () => {
    given([drafted, kept("a")])
      .when(kept("a", "b"), member("grace"))
      .thenState({ kept: { a: "ada", b: "grace" } });
  });

  test("it can be undone", () => {
    expect(
      given([drafted, kept("a", "b")])
        .when(unkept("a"))
        .state()?.kept,
    ).toEqual({ b: "ada" });
  });

  test("a choice that changes nothing is not recorded", () => {
    given([drafted, kept("a")])
      .when(kept("a"))
      .thenNothing();
    given([drafted, kept("a")])
      .when(unkept("b", "constructor"))
      .thenNothing();
  });
});

describe("sending", () => {
  test("an attempt records who made it, and whether by hand", () => {
    given([drafted])
      .when(started, member("grace"))
      .thenEvents([started])
      .thenState({ attempts: [{ state: "sending", userId: "grace" }] });
    given([drafted])
      .when({ ...started, loginRef: null })
      .thenState({ attempts: [{ state: "by_hand" }] });
  });

  test("a draft is not sent while it is being sent, or once it is filed", () => {
    given([drafted, started]).when(started).thenRefused("conflict", "being sent right now");
    given([drafted, started, filed]).when(started).thenRefused("conflict", "issue #7");
  });

  test("a failed attempt can be followed by another", () => {
    given([drafted, started, ended("rate_limited")])
      .when(started)
      .thenState({ attempts: [{ state: "failed", failure: "rate_limited" }, { state: "sending" }] });
  });

  test("an attempt with no answer is unknown, until it is found to have failed", () => {
    given([drafted, started])
      .when(ended(null))
      .thenState({ attempts: [{ state: "unknown" }] });
    const unknown = given([drafted, started, ended(null)]);
    unknown.when(ended(null)).thenNothing();
    unknown.when(ended("unreachable")).thenState({ attempts: [{ state: "failed" }] });
  });

  test("a failed attempt stays failed, and one that never started cannot end", () => {
    given([drafted, started, ended("invalid")])
      .when(ended(null))
      .thenNothing();
    given([drafted, started]).when(ended("invalid", 2)).thenNothing();
  });
});

describe("the filed issue", () => {
  const seen = (state: "open" | "closed"): IssueEvent => ({ type: "issue.state_seen", state });

  test("is the first one that was recorded", () => {
    given([drafted, started])
      .when(filed)
      .thenState({ filed: { number: 7, placeRef: "place", state: "open" } });
    given([drafted, started, filed])
      .when({ ...filed, number: 8 })
      .thenNothing();
  });

  test("has its state recorded only when that changes", () => {
    given([drafted, filed])
      .when(seen("closed"))
      .thenState({ filed: { number: 7, state: "closed" } });
    given([drafted, filed]).when(seen("open")).thenNothing();
    given([drafted]).when(seen("closed")).thenNothing();
  });
});
