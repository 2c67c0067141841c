import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_POLICY } from "@/lib/identity/projects/policy";
import { Refusal } from "@/lib/platform/refusal";
import { decide } from "./decide";
import { evolve } from "./evolve";
import { policyRequirement } from "./requirement";
import { currentVersion, DECISIONS } from "./review";
import { obstacleTo } from "./standing";

const PEOPLE = { author: "reviewer", second: "reviewer", third: "owner", watcher: "viewer" };
const userId = fc.constantFrom(...Object.keys(PEOPLE));
const text = fc.constantFrom("a", "b", "c");

const policy = fc.record({
  approvals: fc.integer({ min: 1, max: 3 }),
  authorMayApprove: fc.boolean(),
  approvers: fc.record({ plan: fc.subarray(["author", "second", "third"]) }),
});

const step = fc.record({
  type: fc.constantFrom("propose", "edit", "decide", "decide", "decide", "decide", "deliver", "withdraw"),
  userId,
  text,
  decision: fc.constantFrom("approved", "approved", ...DECISIONS),
  isStale: fc.constantFrom(false, false, false, true),
  byAgent: fc.constantFrom(false, false, false, true),
});

/** Plays the steps, and gives each with the review before and after it. */
function play(rules, steps) {
  const requirement = policyRequirement({ ...DEFAULT_POLICY, ...rules }, "plan", "author");
  let review = null;
  return [{ type: "propose", text: "a" }, ...steps].map((given, position) => {
    const before = review;
    const digest = given.isStale ? (before.versions.at(-2)?.digest ?? "none") : before && currentVersion(before).digest;
    const refs = { contentRef: given.text, titleRef: given.text, targetRef: null, sessionKey: null, worktreeKey: null };
    const command = {
      ...given,
      ...refs,
      kind: "plan",
      taskId: null,
      requirement,
      errors: 0,
      gatedBy: [],
      digest,
      role: PEOPLE[given.userId],
      answersRef: null,
      mode: null,
      reason: "expired",
    };
    const isAgent = given.type === "propose" || (given.type === "decide" && given.byAgent);
    const actor = { kind: isAgent ? "agent" : "member", userId: given.type === "propose" ? "author" : given.userId };
    const metadata = { id: "review", actor, at: `${position}`, position };
    let refused = false;
    try {
      review = decide(before, command, metadata).reduce((state, event) => evolve(state, event, metadata), before);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused = true;
    }
    return { ...given, before, after: review, refused };
  });
}

function always(check) {
  const property = fc.property(policy, fc.array(step, { maxLength: 25, size: "max" }), (rules, steps) => {
    for (const played of play(rules, steps)) check(played, rules);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
}

test("a review is approved only by enough different, entitled people, on its current version", () => {
  let approvals = 0;
  always(({ after }, rules) => {
    if (after.state !== "approved") return;
    approvals++;
    const { votes, authorIds } = currentVersion(after);
    const approvers = new Set(votes.filter(({ decision }) => decision === "approved").map(({ userId }) => userId));
    expect(approvers.size).toBe(rules.approvals);
    for (const approver of approvers) {
      expect(approver).not.toBe("watcher");
      if (!rules.authorMayApprove) expect(authorIds).not.toContain(approver);
      if (rules.approvers.plan.length > 0) expect(rules.approvers.plan).toContain(approver);
    }
  });
  expect(approvals).toBeGreaterThan(50);
});

test("an agent's decision, and one on any other digest, is refused", () => {
  always(({ type, isStale, byAgent, refused }) => {
    if (type === "decide" && (isStale || byAgent)) expect(refused).toBe(true);
  });
});

test("an outcome stands until there is a new version, which starts with no votes and a digest of its own", () => {
  always(({ before, after }) => {
    if (!before) return;
    if (after.versions.length === before.versions.length) {
      if (before.state !== "pending") expect(after.state).toBe(before.state);
      return;
    }
    expect(after).toMatchObject({ state: "pending", delivery: null });
    expect(currentVersion(after).votes).toEqual([]);
    expect(new Set(after.versions.map(({ digest }) => digest)).size).toBe(after.versions.length);
  });
});

test("what the page offers is never refused", () => {
  always(({ type, isStale, byAgent, decision, userId, before, refused }) => {
    if (type !== "decide" || isStale || byAgent || before.state !== "pending") return;
    if (!obstacleTo(decision, before, { id: userId, role: PEOPLE[userId] })) expect(refused).toBe(false);
  });
});
