// What fails behind a request is either rolled back with it, or kept for the operator.
import { expect, onTestFinished } from "vitest";
import { test } from "../../support/agent-fixtures";
import { runSql } from "../../support/database";
import { startReceiver } from "../../support/receiver";
import { refusalOf } from "../../support/team";

async function restartAfter(server, statements: string, env = {}) {
  await server.kill("SIGTERM");
  await runSql(server, statements);
  Object.assign(server.env, env);
  await server.start();
}

test("a job that fails every attempt is kept, and the operator can run it again", async ({ server, team }) => {
  const receiver = await startReceiver();
  onTestFinished(receiver.stop);
  await restartAfter(server, "SELECT", receiver.env);
  const inbox = receiver.inbox({ statuses: Array(50).fill(500) });
  const { projectId, owner, agent } = team;
  await owner.api.webhook.create.mutate({ projectId, name: "Chat", format: "generic", url: inbox.url });
  await agent.api.plan.submit.mutate({ markdown: "# Add a cart" });
  await expect.poll(() => inbox.requests.length).toBeGreaterThan(0);
  expect(await server.operate("jobs")).toMatchObject({ code: 0, stdout: "No job has failed.\n" });

  await restartAfter(
    server,
    `UPDATE "Effect" SET attempts = 11, "runAt" = '2020-01-01' WHERE name = 'webhook.deliver'`,
  );
  const failed = async () => JSON.parse((await server.operate("jobs", "--json")).stdout).failed;
  await expect.poll(failed).toMatchObject([{ name: "webhook.deliver", count: 1, cause: expect.stringMatching(/500/) }]);
  expect((await server.operate("jobs")).code).toBe(1);

  inbox.statuses.length = 0;
  expect((await server.operate("jobs", "--retry")).stdout).toBe("Queued 1 job.\n");
  // A server on Postgres would find it at its next look at the queue.
  await server.kill("SIGTERM");
  await server.start();
  await expect
    .poll(() => owner.api.webhook.list.query({ projectId }))
    .toMatchObject([{ lastDelivery: { status: 201 } }]);
  expect(await failed()).toEqual([]);
});

test("a decision is not stored if its task cannot follow it", async ({ server, team, desk }) => {
  const { api } = team.agent;
  const { id: taskId } = await api.task.create.mutate({ title: "A title to be lost" });
  const plan = await api.plan.submit.mutate({ markdown: "# Add a cart", taskId });
  await restartAfter(server, `DELETE FROM "Content" WHERE json LIKE '%to be lost%'`);

  expect((await refusalOf(desk.decide(plan, "approved"))).code).toBe("INTERNAL_SERVER_ERROR");
  expect(await desk.list()).toMatchObject([{ state: "pending", versions: [{ votes: [] }] }]);
});
