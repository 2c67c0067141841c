import { expect } from "vitest";
import { test } from "../../support/agent-fixtures";

const TITLE = "Sample plan: add a health check";

test("connect --sample waits, shows the decision and confirms it, and Ctrl+C withdraws the plan", async ({
  team,
  desk,
  machine,
}) => {
  await machine.connect(team.agent);

  const asJson = machine.startCli("connect", "--sample", "--json");
  const rejected = await desk.waiting(TITLE);
  await desk.decide(rejected, "rejected", { note: "Not this week." });
  await asJson.said(/was rejected[\s\S]*Not this week/);
  const { code, stdout } = await asJson.done;
  expect({ code, value: JSON.parse(stdout) }).toMatchObject({ code: 0, value: { projectId: team.projectId } });

  const asText = machine.startCli("connect", "--sample");
  const approved = await desk.waiting(TITLE);
  await desk.decide(approved, "approved");
  expect(await asText.done).toEqual({ code: 0, stdout: expect.stringMatching(/^Connected[\s\S]*was approved/) });
  expect(await desk.get(approved.id)).toMatchObject({ target: null, delivered: true });

  const interrupted = machine.startCli("connect", "--sample");
  const { id } = await desk.waiting(TITLE);
  interrupted.child.kill("SIGINT");
  expect((await interrupted.done).code).toBe(0);
  expect((await desk.get(id)).state).toBe("withdrawn");
  const { items } = await team.owner.api.task.list.query({ projectId: team.projectId });
  expect(items.map(({ archival, status }) => (archival ? "archived" : status))).toEqual([
    "archived",
    "archived",
    "cancelled",
  ]);
});
