import { tmpdir } from "node:os";
import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { describe, expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { factsIn, mcpOverHttp, mcpOverStdio } from "../../support/mcp";
import type { Team } from "../../support/team";

const TRANSPORTS = {
  http: (server, team: Team) => mcpOverHttp(server, team.agent),
  stdio: (_server, team: Team) => mcpOverStdio(tmpdir(), team.agent.env),
};

const sessionsOf = ({ owner, projectId }) => owner.api.session.list.query({ projectId });

describe.each(Object.keys(TRANSPORTS))("over %s", (transport) => {
  let client: Client;
  test.beforeEach(async ({ server, team }) => {
    ({ client } = await TRANSPORTS[transport](server, team));
  });

  async function call(name, input, options?) {
    const { content, isError } = await client.callTool({ name, arguments: input }, undefined, options);
    const { text } = content[0];
    return isError ? { error: text } : { ...factsIn(text), text };
  }

  test("a plan is pending, sent back, revised in the same review, edited and approved", async ({ team, desk }) => {
    const first = await call("submit_plan", { markdown: "# First", waitSeconds: 0 });
    expect(first).toMatchObject({ state: "pending", text: expect.stringContaining("wait_for_decision") });
    await call("list_tasks", {});
    expect(await sessionsOf(team)).toMatchObject([{ status: "paused", reviewId: first.id, taskIds: [first.taskId] }]);
    const waiting = call("wait_for_decision", first);
    await desk.decide(first, "change_requested", { note: "Say how to test it." });
    expect((await waiting).text).toContain("Say how to test it.");

    const second = await call("submit_plan", { markdown: "# Second", waitSeconds: 0 });
    expect(second.id).toBe(first.id);
    const edit = await team.owner.api.review.edit.mutate({ ...second, markdown: "# Edited" });
    await desk.decide({ ...second, ...edit }, "approved");
    expect(await call("wait_for_decision", second)).toMatchObject({
      state: "approved",
      text: expect.stringContaining("# Edited"),
    });
    expect((await desk.get(first.id)).delivered).toBe(true);
    expect(await sessionsOf(team)).toMatchObject([{ client: "test", status: "active", reviewId: null }]);
  });

  test("a call that the client gave up on delivers nothing, and the same text collects the decision", async ({
    desk,
  }) => {
    const review = await call("submit_plan", { markdown: "# Slow", waitSeconds: 0 });
    const giveUp = new AbortController();
    const abandoned = call("submit_plan", { markdown: "# Slow" }, { signal: giveUp.signal }).catch(() => {});
    await expect.poll(async () => (await desk.get(review.id)).waiter).not.toBeNull();
    giveUp.abort();
    await abandoned;
    await expect.poll(async () => (await desk.get(review.id)).waiter).toBeNull();
    await desk.decide(review, "approved");
    expect((await desk.get(review.id)).delivered).toBe(false);
    expect(await call("submit_plan", { markdown: "# Slow" })).toMatchObject({ id: review.id, state: "approved" });
  });

  test("a question gets its answer, and bad input a tool error with the cause", async ({ desk }) => {
    const asked = await call("ask", { question: "Which store?", options: ["Postgres", "Files"], waitSeconds: 0 });
    await desk.decide(asked, "approved", { answers: { "Which store?": "Files" } });
    expect((await call("wait_for_decision", asked)).text).toContain("Which store?\nFiles");
    expect(await call("submit_plan", { markdown: " " })).toEqual({ error: "The plan is empty." });
  });

  test("a client that says goodbye leaves the board, and its plan is withdrawn", async ({ team, desk }) => {
    const { id } = await call("submit_plan", { markdown: "# Left", waitSeconds: 0 });
    await (transport === "http" ? client.transport.terminateSession() : client.close());
    await expect.poll(() => sessionsOf(team)).toEqual([]);
    expect((await desk.get(id)).withdrawal.reason).toBe("session_ended");
  });
});

test("only an agent token opens /mcp", async ({ server, team }) => {
  const statusFor = async (headers) =>
    (await fetch(`${server.url}/mcp`, { method: "POST", headers, body: "{}" })).status;
  expect([await statusFor({}), await statusFor(team.owner.headers)]).toEqual([401, 403]);
});
