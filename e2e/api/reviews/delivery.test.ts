// Which comments reach the agent, and which the review records as received.
import { expect } from "vitest";
import { undeliveredComments } from "../../../src/lib/reviews/delivery";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { mcpOverHttp } from "../../support/mcp";
import type { Team } from "../../support/team";

function stepsOf({ agent, owner }: Team) {
  let revision = 0;
  const wait = ({ id, digest }) => agent.api.review.wait.mutate({ id, digest, waitMs: 0 });
  const acknowledge = ({ id, digest }) => agent.api.review.acknowledge.mutate({ id, digest });
  return {
    wait,
    acknowledge,
    submit: () => agent.api.plan.submit.mutate({ markdown: `# Cart\n\nTry ${++revision}.`, sessionId: "one" }),
    decide: ({ id, digest }, decision, note?) => owner.api.review.decide.mutate({ id, digest, decision, note }),
    say: ({ id }, body: string, replyTo?: string) => owner.api.comment.add.mutate({ reviewId: id, body, replyTo }),
    resolve: ({ id }, resolved = true) => owner.api.comment.resolve.mutate({ id, resolved }),
    async collect(review) {
      const { feedback } = await wait(review);
      await acknowledge(review);
      return feedback;
    },
    async undelivered({ id }) {
      const review = await owner.api.review.get.query({ id });
      return undeliveredComments(review, review.comments).map(({ body }) => body);
    },
  };
}

test("a comment written after a request for changes comes with the approval, and nothing comes twice", async ({
  team,
}) => {
  const { submit, decide, say, wait, acknowledge, collect, undelivered } = stepsOf(team);
  const first = await submit();
  await say(first, "Had already");
  await decide(first, "change_requested", "Also had");
  await wait(first);
  await say(first, "Before the acknowledgement");
  await acknowledge(first);
  await say(first, "After it");
  expect(await undelivered(first)).toEqual(["Before the acknowledgement", "After it"]);

  const second = await submit();
  await decide(second, "approved");
  const feedback = await collect(second);
  expect(feedback).toMatch(/Before the acknowledgement.*After it/s);
  expect(feedback).not.toMatch(/had/i);
  expect(await undelivered(first)).toEqual([]);
  expect((await wait(second)).feedback).toBe(feedback);
});

test.for(["nobody waited for", "was lost"])(
  "the notes of an answer that %s come with the next",
  async (fate, { team }) => {
    const { submit, decide, say, wait, collect, undelivered } = stepsOf(team);
    const first = await submit();
    await say(first, "A thread");
    await decide(first, "change_requested", "Add tests.");
    if (fate === "was lost") await wait(first);
    expect(await undelivered(first)).toEqual(["A thread", "Add tests."]);
    const second = await submit();
    await decide(second, "approved");
    expect(await collect(second)).toMatch(/^About version 1:\n.*: Add tests\..*A thread$/s);
  },
);

test("replies to old and to resolved threads, reopened threads and those of a withdrawn version all arrive", async ({
  team,
}) => {
  const { submit, decide, say, resolve, collect } = stepsOf(team);
  const first = await submit();
  const [old, settled, reopened] = [await say(first, "Old"), await say(first, "Settled"), await say(first, "Reopened")];
  await resolve(reopened);
  await decide(first, "change_requested");
  expect(await collect(first)).not.toContain("Reopened");

  const second = await submit();
  const dropped = await say(second, "Dropped");
  await say(second, "Dropped too", dropped.id);
  for (const thread of [settled, dropped]) await resolve(thread);
  await resolve(reopened, false);
  await say(second, "Late reply", old.id);
  await say(second, "One more thing", settled.id);
  await team.agent.api.review.withdraw.mutate({ id: second.id, reason: "interrupted" });

  const third = await submit();
  await decide(third, "approved");
  const feedback = await collect(third);
  expect(feedback).toMatch(/Old\n.*Late reply.*Settled\n.*One more thing.*Reopened/s);
  expect(feedback).not.toContain("Dropped");
});

test("an acknowledgement covers only comments that were sent, and that it names", async ({ team }) => {
  const { submit, decide, say, wait, undelivered } = stepsOf(team);
  const review = await submit();
  const [given] = [await say(review, "Given"), await say(review, "Held back")];
  await decide(review, "approved");
  await wait(review);
  const unsent = await say(review, "Unsent");
  await team.agent.api.review.acknowledge.mutate({ ...review, commentIds: [given.id, unsent.id] });
  expect(await undelivered(review)).toEqual(["Held back", "Unsent"]);
});

test("another member's agent that takes the plan over gets what the first one had", async ({ team }) => {
  const { submit, decide, collect } = stepsOf(team);
  const first = await submit();
  await decide(first, "change_requested", "Add tests.");
  await collect(first);
  const member = await team.addMember();
  await team.owner.api.task.assign.mutate({ id: first.taskId, assigneeId: member.id });
  const { api } = await team.addAgent(member);
  const second = await api.plan.submit.mutate({ markdown: "# Cart\n\nMine now.", taskId: first.taskId });
  await decide(second, "approved");
  expect((await api.review.wait.mutate({ id: first.id })).feedback).toContain("Add tests.");
});

test("MCP confirms the comments that it hands over", async ({ team, server }) => {
  const { submit, decide, say, undelivered } = stepsOf(team);
  const review = await submit();
  await say(review, "A thread");
  await decide(review, "approved");
  const mcp = await mcpOverHttp(server, team.agent);
  expect(await mcp.say("wait_for_decision", { id: review.id })).toContain("A thread");
  expect(await undelivered(review)).toEqual([]);
});

test("a plan that is approved in the terminal still gets its comments", async ({ team }) => {
  const { submit, say, undelivered } = stepsOf(team);
  const review = await submit();
  await say(review, "Mind the index");
  const { api } = team.agent;
  const { verdict, message, receipt } = await api.plan.confirm.mutate({
    markdown: "# Cart\n\nTry 1.",
    sessionId: "one",
  });
  expect([verdict, message]).toEqual(["terminal", expect.stringContaining("Mind the index")]);
  expect(await undelivered(review)).toEqual(["Mind the index"]);
  await api.review.acknowledge.mutate(receipt);
  expect(await undelivered(review)).toEqual([]);
});

test("the hook confirms the notes of an approval only once it has told the model", async ({ team, desk, machine }) => {
  const { undelivered } = stepsOf(team);
  await machine.connect(team.agent);
  const session = machine.session();
  const calls = [
    ["Cart", { tool_name: "ExitPlanMode", tool_input: { plan: "# Cart" }, tool_response: { plan: "# Cart" } }],
    ["Which?", { tool_name: "AskUserQuestion", tool_input: { questions: [{ question: "Which?" }] } }],
  ] as const;
  for (const [title, call] of calls) {
    const { reply } = session.fire("PermissionRequest", call);
    const review = await desk.waiting(title);
    await desk.decide(review, "approved", { note: "Be brief.", answers: { "Which?": "That" } });
    await reply;
    expect((await desk.get(review.id)).delivered).toBe(true);
    expect(await undelivered(review)).toEqual(["Be brief."]);
    expect((await session.fire("PostToolUse", call).reply).hookSpecificOutput.additionalContext).toContain("Be brief.");
    expect(await undelivered(review)).toEqual([]);
  }
});
