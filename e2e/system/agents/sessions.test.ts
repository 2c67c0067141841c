import { dirname } from "node:path";
import { expect } from "vitest";
import { reportHeartbeats } from "@/connector/app/daemon/sessions";
import { requireConfig } from "@/connector/repositories/config";
import { test } from "../../support/agent-fixtures";
import { eventually } from "../../support/eventually";
import { presentPlan } from "../../support/model";
import { listen, refusalOf } from "../../support/team";

const target = { machine: "laptop", repository: "shop", worktree: "/shop", branch: "cart" };

test("a session follows its hooks and its review, live, and joins its task", async ({ server, team, desk }) => {
  const { projectId, owner, agent } = team;
  const { socket, changes } = await listen(server.url, owner.headers);
  const report = (event, sessionId = "first") =>
    agent.api.session.report.mutate({ sessionId, event, target, role: "coder" });
  const list = (taskId?: string) => owner.api.session.list.query({ projectId, taskId });

  await report("started");
  expect(await list()).toMatchObject([{ status: "created", ownerId: owner.id, role: "coder", target }]);
  await report("prompted");
  const [{ position }] = await list();
  for (let call = 0; call < 5; call++) await report("alive");
  expect(await list()).toMatchObject([{ status: "active", position }]);

  const review = await agent.api.plan.submit.mutate({ markdown: "# Test", sessionId: "first", target });
  expect(await list(review.taskId)).toMatchObject([{ status: "paused", reviewId: review.id }]);
  await desk.decide(review, "approved");
  await agent.api.review.acknowledge.mutate(review);
  expect(await list()).toMatchObject([{ status: "active", reviewId: null }]);
  await report("ended");
  await report("stopped");
  expect(await list()).toEqual([]);

  await report("prompted", "second");
  await report("failed", "second");
  expect(await list(review.taskId)).toMatchObject([{ status: "failed", failure: "error" }, { status: "completed" }]);
  await eventually(() =>
    expect(changes.flatMap(({ sessions }) => sessions).at(-1)).toMatchObject({ status: "failed" }),
  );
  socket.close();
});

test("the real client's session shows with its changes, and is not left busy when it is killed", async ({
  team,
  desk,
  machine,
}) => {
  const { projectId, owner } = team;
  await machine.connect(team.agent);
  const expectSession = (fields: object) =>
    eventually(async () => expect(await owner.api.session.list.query({ projectId })).toMatchObject([fields]));
  const plan = presentPlan("# Greet\n\nEdit `hello.txt`, then test it.");
  machine.write(".claude/agents/coder.md", "---\nname: coder\ndescription: Writes code.\n---\nWrite code.\n");
  const claude = await machine.claude({ script: plan, mode: "plan", args: ["--agent", "coder"] });

  const turn = claude.ask("Plan it.");
  const review = await desk.waiting("Greet");
  await expectSession({ status: "paused", reviewId: review.id, role: "coder", target: { branch: "main" } });
  machine.write("stray.txt", "Not in the plan.");
  await desk.decide(review, "approved");
  const { session_id: sessionId } = await turn;
  await expectSession({ status: "paused", reviewId: null });
  await eventually(async () => {
    const { files } = await owner.api.outcome.get.query({ taskId: review.taskId });
    expect(files).toContainEqual({ path: "stray.txt", change: "added", plannedAs: null });
  });

  const config = requireConfig(dirname(machine.stored("setup.json")[0]));
  await reportHeartbeats(config, 0);
  await expectSession({ status: "paused" });
  await team.agent.api.session.report.mutate({ sessionId: sessionId, event: "prompted" });
  claude.crash();
  await eventually(async () => {
    await reportHeartbeats(config, Date.now());
    expect(await owner.api.session.list.query({ projectId })).toMatchObject([{ failure: "vanished" }]);
  });
});

test("a report that a later hook has overtaken neither wakes nor revives its session", async ({ team, machine }) => {
  await machine.connect(team.agent);
  const session = machine.session();
  const list = () => team.owner.api.session.list.query({ projectId: team.projectId });
  for (const [hook, late, expected] of [
    ["Stop", "prompted", [{ status: "paused" }]],
    ["SessionEnd", "started", []],
  ]) {
    const machineTime = Date.now() - 1000;
    await session.fire(hook).reply;
    await team.agent.api.session.report.mutate({ sessionId: session.id, event: late, machineTime });
    expect(await list()).toMatchObject(expected);
  }
  await session.fire("UserPromptSubmit").reply;
  expect(await list()).toMatchObject([{ status: "active" }]);
});

test("hand-offs follow the role chain, from the CLI and the API alike", async ({ team, machine }) => {
  const { agent, owner } = team;
  const { id: taskId } = await agent.api.task.create.mutate({ title: "Carts" });
  const handOff = (to: string, more = {}) => agent.api.handOff.record.mutate({ taskId, to, ...more });
  const { code, stdout } = await machine.cli(["task", "handoff", taskId, "--to", "Architect", "--note", "Design it."], {
    env: agent.env,
  });
  expect([code, stdout]).toEqual([0, "The task is with architect. Next: coder.\n"]);
  expect((await refusalOf(handOff("reviewer"))).message).toBe("The task is with architect, who can hand it to coder.");
  expect((await refusalOf(handOff("translator"))).message).toMatch(/translator is a tool role/);
  expect((await refusalOf(handOff("reviewer", { from: "coder" }))).code).toBe("CONFLICT");
  for (const role of ["coder", "coder", "reviewer", "architect", "project-manager", "gate-reviewer"])
    await handOff(role);
  const { holder, steps } = await owner.api.handOff.list.query({ taskId });
  expect([holder, steps.length, steps[0].note]).toEqual(["gate-reviewer", 6, "Design it."]);
});

test("sessions, hand-offs and changed files replay to the rows that are stored", async ({ server, team, desk }) => {
  const { api } = team.agent;
  await api.session.report.mutate({ sessionId: "replayed", event: "prompted", target });
  const review = await api.plan.submit.mutate({ markdown: "# Test", sessionId: "replayed", target });
  await desk.decide(review, "approved");
  const { taskId } = review;
  await api.handOff.record.mutate({ taskId, to: "architect", note: "Design it." });
  await api.outcome.report.mutate({ taskId, branch: "cart", files: [{ path: "a.ts", change: "added" }] });
  expect(await server.operate("verify")).toMatchObject({ code: 0 });
});
