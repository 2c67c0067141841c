// What people write to each other about a question or a permission prompt never reaches a token.
import { expect, onTestFinished } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { mcpOverHttp } from "../../support/mcp";
import { downloadReviews, listen } from "../../support/team";

const ASIDE = "gullible";

test.for([
  ["question", [{ question: "Which store?" }], "approved"],
  ["permission", { tool: "Bash", input: { command: "npm publish" } }, "rejected"],
] as const)("the discussion of a %s stays between people", async ([kind, content, decision], { server, team }) => {
  const { agent, owner, projectId } = team;
  const { socket, changes } = await listen(server.url, agent.headers);
  onTestFinished(() => void socket.close());
  const { id, digest } = await agent.api.review.propose.mutate({ kind, content });
  const say = (replyTo?: string) => owner.api.comment.add.mutate({ reviewId: id, body: `It is ${ASIDE}.`, replyTo });
  await say((await say()).id);
  await owner.api.review.decide.mutate({
    id,
    digest,
    decision,
    note: "Ask sooner.",
    answers: { "Which store?": "Any" },
  });
  const { comments } = await owner.api.review.get.query({ id });
  await say(comments.at(-1).id);
  await expect.poll(async () => (await owner.api.search.list.query({ projectId, q: ASIDE })).items).toHaveLength(3);

  const outcome = await agent.api.review.wait.mutate({ id });
  expect(outcome.feedback).toBe("owner: Ask sooner.");
  const caughtUp = await socket.emitWithAck("catchUp", projectId, 0);
  expect([changes.length > 0, caughtUp.reviews.length]).toEqual([true, 1]);
  const routes = {
    outcome,
    changes,
    caughtUp,
    get: await agent.api.review.get.query({ id }),
    search: await agent.api.search.list.query({ q: ASIDE }),
    mcp: await (await mcpOverHttp(server, agent)).say("wait_for_decision", { id }),
    json: await (await downloadReviews(server.url, team, "json", agent.headers)).text(),
    md: await (await downloadReviews(server.url, team, "md", agent.headers)).text(),
  };
  for (const [route, answer] of Object.entries(routes)) expect(JSON.stringify(answer), route).not.toContain(ASIDE);
  expect((await agent.api.search.list.query({ q: kind === "question" ? "store" : "publish" })).items).toHaveLength(1);
  expect(routes.get.comments.map(({ body }) => body)).toEqual(["Ask sooner."]);
  expect(await (await downloadReviews(server.url, team, "json")).text()).toContain(ASIDE);
});
