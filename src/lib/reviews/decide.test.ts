import { describe, expect, test } from "vitest";
import { agentOf, givenFor, member, timeOf } from "@/lib/platform/events/given";
import { PLACEHOLDER_REFS } from "@/lib/platform/events/placeholders";
import { AlreadyDecided, decide } from "./decide";
import { evolve } from "./evolve";
import { isFinished } from "./review";
import { edit, FIRST, propose, requirementOf, SECOND, vote } from "./test-support";

const [agent, ada, bob, cy] = [agentOf("ada"), member("ada"), member("bob"), member("cy")];
const given = givenFor({ decide, evolve }, bob);
const event = (type: string, fields = {}) => expect.objectContaining({ type, ...fields });

const opened = (more = {}, kind = "plan") =>
  given([])
    .when(propose(kind, "first", more), agent)
    .history();
const historyAfter = (history, command, actor = bob) => given(history).when(command, actor).history();

const pending = opened();
const revised = historyAfter(pending, propose("plan", "second"), agent);
const approved = historyAfter(pending, vote("approved"));
const needsTwo = opened({ requirement: requirementOf({ approvals: 2 }) });
const halfApproved = historyAfter(needsTwo, vote("approved"));
const withdrawn = historyAfter(pending, { type: "withdraw", reason: "expired" }, agent);
const deliver = (more = {}) => ({ type: "deliver", digest: FIRST, mode: null, ...more });
const delivered = historyAfter(approved, deliver(), agent);

describe("proposing", () => {
  test("a first proposal opens a pending review, owned and written by the agent's member", () => {
    given([])
      .when(propose("plan", "first", { coAuthorIds: ["cy", "ada"] }), agent)
      .thenEvents([event("review.opened", { kind: "plan", number: 1, digest: FIRST, authorIds: ["ada", "cy"] })])
      .thenState({ state: "pending", ownerId: "ada" });
  });

  test("a finding that needs a person keeps the terminal from answering", () => {
    given([])
      .when(propose("plan", "first", { gatedBy: ["destructive"] }), agent)
      .thenEvents([event("review.opened"), { type: "review.gate_opened", digest: FIRST, rules: ["destructive"] }])
      .thenState({ versions: [{ gatedBy: ["destructive"], requirement: { terminalMayAnswer: false } }] });
  });

  test("the same text from a new session rejoins the review", () => {
    given(pending)
      .when(propose("plan", "first", { sessionKey: "later" }), agent)
      .thenEvents([{ type: "review.rejoined", sessionKey: "later", worktreeKey: null }]);
  });

  test("an agent that repeats its own text does not undo a reviewer's edit", () => {
    given(historyAfter(pending, edit("second")))
      .when(propose("plan", "first"), agent)
      .thenEvents([event("review.rejoined")]);
  });

  test.for([
    ["under a changed policy", pending, { requirement: requirementOf({ approvals: 2 }) }, agent],
    ["for another place", pending, { targetRef: "elsewhere" }, agent],
    ["from another member's agent", pending, {}, agentOf("cy")],
    ["after its decision was delivered", delivered, {}, agent],
    ["after it was withdrawn", withdrawn, {}, agent],
  ])("the same text %s is a new version", ([, history, more, actor]) => {
    given(history)
      .when(propose("plan", "first", more), actor)
      .thenEvents([event("review.revised", { number: 2 })])
      .thenState({ state: "pending", ownerId: actor.userId, delivery: null, withdrawal: null });
  });

  test("a new version starts with no votes", () => {
    given(halfApproved)
      .when(propose("plan", "second"), agent)
      .thenState({ versions: [{ votes: [{ userId: "bob" }] }, { digest: SECOND, votes: [] }] });
  });

  test.for([
    ["change_set", ada, true],
    ["change_set", agent, undefined],
    ["contract", ada, undefined],
  ])("only a person's proposal of a kind that people may propose is marked as theirs: %s by %o", ([kind, by, mark]) => {
    expect(given([]).when(propose(kind, "first"), by).state().byPerson).toBe(mark);
  });
});

describe("editing", () => {
  test("an edit is a new version, and its editor becomes an author", () => {
    given(pending)
      .when(edit("second"))
      .thenEvents([event("review.edited", { digest: SECOND, authorIds: ["ada", "bob"] })])
      .thenState({ ownerId: "ada", versions: [{ editorId: null }, { editorId: "bob" }] });
  });

  test("redacting makes nobody an author", () => {
    given(pending)
      .when(edit("second", { onlyRedacts: true }))
      .thenEvents([event("review.edited", { authorIds: ["ada"] })]);
  });

  test("an edit must change the text", () => {
    given(pending).when(edit("first")).thenRefused("invalid", "has not changed");
  });

  test("a replaced version cannot be edited", () => {
    given(revised).when(edit("third")).thenRefused("conflict", "Version 1 has been replaced");
  });

  test("a decided review is edited only by an edit that reopens it", () => {
    given(approved).when(edit("second")).thenRefused("conflict", "decided already");
    given(approved)
      .when(edit("second", { reopens: true }))
      .thenState({ state: "pending" });
  });
});

describe("deciding", () => {
  test.for(["approved", "change_requested", "rejected"])("one reviewer's decision settles it: %s", (decision) => {
    given(pending)
      .when(vote(decision))
      .thenEvents([{ type: "review.decided", digest: FIRST, decision, answersRef: null }])
      .thenState({ state: decision });
  });

  test("an approval that is not the last one needed is only a vote", () => {
    given(needsTwo)
      .when(vote("approved"))
      .thenEvents([{ type: "review.voted", digest: FIRST }])
      .thenState({ state: "pending" });
    given(halfApproved).when(vote("approved"), cy).thenState({ state: "approved" });
  });

  test("one rejection is enough, however many approvals are needed", () => {
    given(halfApproved).when(vote("rejected"), cy).thenState({ state: "rejected" });
  });

  test("repeating one's decision changes nothing", () => {
    given(approved).when(vote("approved")).thenNothing();
    given(halfApproved).when(vote("approved")).thenNothing();
  });

  test("a late decision is refused, and names who came first", () => {
    const { events } = given(approved).when(vote("rejected"), cy);
    expect(events).toThrow(AlreadyDecided);
    expect(events).toThrow(expect.objectContaining({ userId: "bob", decision: "approved" }));
  });

  test("an agent never decides", () => {
    given(pending).when(vote("approved"), agentOf("bob")).thenRefused("forbidden", "signed-in person");
  });

  test("a viewer never decides", () => {
    given(pending)
      .when(vote("rejected", { role: "viewer" }))
      .thenRefused("forbidden", "Viewers");
  });

  test("a decision is on the current version only", () => {
    given(revised).when(vote("approved")).thenRefused("conflict", "Read version 2 first");
    given(pending)
      .when(vote("approved", { digest: "another review's" }))
      .thenRefused("conflict", "not this review's");
  });

  test("a withdrawn review takes no decision", () => {
    given(withdrawn).when(vote("approved")).thenRefused("conflict", "was withdrawn");
  });

  test("an author whom the policy bars from approving may still reject", () => {
    const history = opened({ requirement: requirementOf({ authorMayApprove: false }) });
    given(history).when(vote("approved"), ada).thenRefused("forbidden", "You are an author");
    given(history).when(vote("rejected"), ada).thenState({ state: "rejected" });
  });

  test("where the policy names approvers, nobody else decides", () => {
    const history = opened({ requirement: requirementOf({ approvers: { plan: ["cy"] } }) });
    given(history).when(vote("approved"), bob).thenRefused("forbidden", "Only the people named");
    given(history).when(vote("approved"), cy).thenState({ state: "approved" });
  });

  test("a version with an error can be sent back, but not approved", () => {
    const history = opened({ errors: 1 });
    given(history).when(vote("approved")).thenRefused("forbidden", "found an error");
    given(history).when(vote("change_requested")).thenState({ state: "change_requested" });
  });

  test("reopening takes back the named person's approval and the last one", () => {
    const three = opened({ requirement: requirementOf({ approvals: 3 }) });
    const history = [ada, bob, cy].reduce((past, by) => historyAfter(past, vote("approved"), by), three);
    given(history)
      .when({ type: "reopen", userId: "ada" })
      .thenState({ state: "pending", versions: [{ votes: [{ userId: "bob" }] }] });
  });

  test("only an approved review is reopened", () => {
    given(pending).when({ type: "reopen", userId: "bob" }).thenNothing();
  });
});

describe("delivering", () => {
  const send = (commentIds, digest = FIRST) => ({ type: "send_comments", digest, commentIds });

  test("there is nothing to deliver before a decision", () => {
    given(pending).when(deliver(), agent).thenRefused("conflict", "no decision");
  });

  test("an approval is delivered once, and that finishes the review", () => {
    given(approved)
      .when(deliver(), agent)
      .thenState({ delivery: { at: timeOf(3), mode: null } });
    given(delivered).when(deliver(), agent).thenNothing();
    expect([approved, delivered].map((history) => isFinished(given(history).state()))).toEqual([false, true]);
  });

  test("the agent can confirm only comments that it was sent", () => {
    given(historyAfter(approved, send(["a", "b"]), agent))
      .when(deliver({ commentIds: ["b", "c"] }), agent)
      .thenEvents([event("review.delivered", { commentIds: ["b"] })]);
  });

  test("comments that are sent after the decision are confirmed by themselves, once", () => {
    const confirm = deliver({ commentIds: "as_sent" });
    const confirmed = given(historyAfter(delivered, send(["a"]), agent))
      .when(confirm, agent)
      .thenEvents([{ type: "review.comments_delivered", digest: FIRST, commentIds: ["a"] }]);
    given(confirmed.history()).when(confirm, agent).thenNothing();
  });

  test("sending the same comments again, or for a replaced version, records nothing", () => {
    given(historyAfter(approved, send(["a"]), agent))
      .when(send(["a"]), agent)
      .thenNothing();
    given(revised)
      .when(send(["a"]), agent)
      .thenNothing();
  });
});

describe("withdrawing and erasing", () => {
  test("an agent that gives up withdraws a pending review, but not a decided one", () => {
    const giveUp = { type: "withdraw", reason: "interrupted" };
    given(pending)
      .when(giveUp, agent)
      .thenState({ state: "withdrawn", withdrawal: { reason: "interrupted" } });
    given(approved).when(giveUp, agent).thenNothing();
  });

  test("only an approval can lapse", () => {
    const lapse = { type: "withdraw_approval", reason: "task_moved" };
    given(approved)
      .when(lapse)
      .thenEvents([{ type: "review.withdrawn", reason: "task_moved" }]);
    given(pending).when(lapse).thenNothing();
  });

  test("a review can be discarded until it is finished", () => {
    const discard = { type: "withdraw", reason: "discarded" };
    given(approved).when(discard).thenState({ state: "withdrawn" });
    given(delivered).when(discard).thenNothing();
  });

  test("erasing the version that waits withdraws the review", () => {
    given(pending)
      .when({ type: "erase", number: 1 })
      .thenState({
        withdrawal: { reason: "erased" },
        versions: [{ erased: true, contentRef: PLACEHOLDER_REFS.text, reportRef: PLACEHOLDER_REFS.report }],
      });
  });

  test("erasing a replaced or a decided version withdraws nothing", () => {
    for (const history of [revised, approved])
      given(history)
        .when({ type: "erase", number: 1 })
        .thenEvents([{ type: "review.version_erased", number: 1 }]);
  });

  test("answers are erased with their questions", () => {
    given(historyAfter(opened({}, "question"), vote("approved", { answersRef: "answers" })))
      .when({ type: "erase", number: 1 })
      .thenState({ answersRef: PLACEHOLDER_REFS.record });
  });
});

describe("people", () => {
  const assign = (id: string) => ({ type: "assign", assignee: { id, role: "reviewer" } });
  const share = { type: "share", mentionIds: ["ada", "bob"] };
  const question = opened({}, "question");

  test("a review is assigned only to somebody whose approval would count", () => {
    given(halfApproved).when(assign("cy")).thenState({ assigneeId: "cy" });
    given(halfApproved).when(assign("bob")).thenRefused("invalid", "would not count");
  });

  test("a former reviewer loses their vote and their assignment", () => {
    given(historyAfter(historyAfter(needsTwo, assign("bob")), vote("approved")))
      .when({ type: "release", userId: "bob" })
      .thenState({ assigneeId: null, versions: [{ votes: [] }] });
  });

  test("a former reviewer's decision stays", () => {
    given(approved).when({ type: "release", userId: "bob" }).thenNothing();
  });

  test("the owner of a private review shares it with the people whom they mention", () => {
    given(question)
      .when(share, ada)
      .thenEvents([{ type: "review.shared", userId: "bob" }]);
  });

  test("nobody else shares it, and a review that is not private has no guests", () => {
    given(question).when(share, cy).thenNothing();
    given(question).when(share, agent).thenNothing();
    given(pending).when(share, ada).thenNothing();
  });

  test("a guest who is removed is remembered as a former guest", () => {
    const unshare = { type: "unshare", userId: "bob" };
    given(historyAfter(question, share, ada))
      .when(unshare, ada)
      .thenState({ guestIds: [], formerGuestIds: ["bob"] });
    given(question).when(unshare, ada).thenNothing();
  });
});
