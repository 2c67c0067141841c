import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../../support/agent-fixtures";
import { eventually } from "../../support/eventually";
import { restartLater } from "../../support/later";
import type { Machine } from "../../support/machine";
import { mcpOverHttp } from "../../support/mcp";
import { assure, decideFor, PLAN } from "../../support/tasks";
import type { Team } from "../../support/team";

const planWith = (command: string) => PLAN.replace("npm test", command);

function toolsOf(team: Team, machine: Machine) {
  const run = (args: string[], input = "") => machine.cli(args, { env: team.agent.env, input });
  const task = (...args: string[]) => run(["task", ...args]);
  return {
    run,
    task,
    json: async (...args: string[]) => JSON.parse((await task(...args, "--json")).stdout),
    commit(path: string) {
      machine.write(path, "");
      machine.git("add", ".");
      machine.git("commit", "-m", path);
    },
    async approve(plan: string) {
      const { taskId } = JSON.parse((await run(["plan", "submit", "-", "--json"], plan)).stdout);
      await decideFor(team, taskId, "approved");
      return taskId as string;
    },
  };
}

test("assure runs what was approved, and its evidence holds for one commit", async ({ team, machine }) => {
  const { task, json, commit, approve } = toolsOf(team, machine);
  const acceptanceCommands = ['test -z "$COUNTERSIGN_TOKEN"'];
  await team.owner.api.task.setSettings.mutate({ projectId: team.projectId, acceptanceCommands });
  // Planned on the default branch, and carried out on another.
  const id = await approve(planWith("test -f cart.ts && touch ../ran"));
  machine.git("switch", "-c", "cart");
  expect(await task("assure")).toMatchObject({ code: 1, stdout: expect.stringContaining("failed (exit 1)  test -f") });

  machine.write("cart.ts", "");
  expect(await task("assure")).toMatchObject({ code: 2, stderr: expect.stringContaining("not committed") });
  commit("cart.ts");
  expect((await task("assure", "--dry-run")).stdout).toContain("touch ../ran  (from the approved plan)");
  expect(existsSync(join(machine.folder, "ran"))).toBe(false);
  expect(await json("assure")).toMatchObject({ id, done: true, commit: machine.git("rev-parse", "HEAD").trim() });

  commit("more.ts");
  expect((await task("show")).stdout).toMatch(/assuring.*an earlier commit/s);
  machine.git("reset", "--hard", "HEAD~");
  machine.git("branch", "--force", "main");
  machine.git("switch", "main");
  expect((await json("show", id)).doneAt).not.toBeNull();
});

test("a block is one script in its own shell, and the plan's page is told the same", async ({ team, machine }) => {
  const { task, json, commit, approve } = toolsOf(team, machine);
  const script = "cd api\n[[ -f checked ]] && echo found\necho last";
  const id = await approve(`# Cart\n\n## Acceptance\n\n~~~bash title="checks"\n${script}\n~~~\n\n~~~json\n{}\n~~~`);
  const { review } = await team.owner.api.task.get.query({ id }).then(({ approval }) => approval);
  expect((await team.owner.api.review.version.query({ id: review.id, number: 1 })).acceptance).toEqual({
    scripts: [{ shell: "bash", text: script }],
    skipped: [expect.stringContaining("marked json")],
  });
  commit("checked");
  commit("api/index.ts");
  const failed = await task("assure", id);
  expect(failed, failed.stderr).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("(exit 1)  bash script:\n    cd api\n"),
  });
  expect(failed.stderr).not.toMatch(/^last$/m);
  commit("api/checked");
  expect(await json("assure", id)).toMatchObject({ done: true });
});

test("a command that hangs fails, and one that changes the commit records nothing", async ({ team, machine }) => {
  const { task, json, approve } = toolsOf(team, machine);
  const hanging = await approve(planWith("sleep 600 & wait"));
  expect(await json("assure", hanging, "--timeout", "100ms")).toMatchObject({
    done: false,
    results: [{ exitCode: null }],
  });
  const editing = await approve(planWith("echo more >> README.md"));
  expect((await task("assure", editing)).stderr).toContain("nothing was recorded");
});

test("tasks whose branch is merged or gone are archived, and no others", async ({ team, machine }) => {
  const { json, commit, approve } = toolsOf(team, machine);
  const ids: Record<string, string> = {};
  for (const branch of ["merged", "deleted", "untouched"]) {
    machine.git("switch", "-c", branch, "main");
    ids[branch] = await approve(`# ${branch}`);
    if (branch !== "untouched") commit(`${branch}.ts`);
  }
  // The default branch gains a commit that is newer than every task, which one of them then only pulls.
  machine.git("switch", "merged");
  commit("later.ts");
  machine.git("switch", "untouched");
  machine.git("branch", "--force", "main", "merged");
  machine.git("branch", "-D", "deleted");
  machine.git("merge", "main");
  const { items } = await json("list");
  const reasonFor = (branch: string) => items.find(({ id }) => id === ids[branch]).archival?.reason;
  expect(Object.keys(ids).map(reasonFor)).toEqual(["merged", "gone", undefined]);

  expect(await json("restore", ids.merged)).toMatchObject({ archival: null });
  expect(await json("sync")).toEqual({ reports: [] });

  machine.git("switch", "main");
  machine.git("branch", "-D", "untouched");
  await machine.connect(team.agent);
  await eventually(async () =>
    expect((await team.owner.api.task.get.query({ id: ids.untouched })).archival?.reason).toBe("gone"),
  );
});

test("a task is moved, exported and imported from the terminal", async ({ team, machine }) => {
  const { run, task, json } = toolsOf(team, machine);
  const { id } = await json("create", "Add a cart", "--risk", "high");
  expect((await json("assign", id, "me")).assigneeId).toBe(team.owner.id);
  expect(await task("move", id, "executing")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Legal moves: intaking"),
  });
  await task("block", id, "No key\u001b[2J");
  expect((await task("show", id)).stdout).toContain("Reason: No key<U+001B>[2J");
  await task("record", id, "issue.recorded", "issue=tracker#12");

  const yaml = (await task("export", id, "--yaml")).stdout;
  const imported = await run(["task", "import", "-", "--json"], `\uFEFF${yaml.replaceAll("\n", "\r\n")}`);
  const copy = JSON.parse(imported.stdout).id;
  expect(await json("export", copy)).toEqual(await json("export", id));
  await task("resume", id);
  await run(["task", "import", "-", "--into", copy], (await task("export", id)).stdout);
  expect(await json("show", copy)).toMatchObject({ status: "intaking", risk: "high" });
  const refused = await run(["task", "import", "-"], yaml.replace("risk: high", "risk: hunter2"));
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("/risk") });
  expect(refused.stderr).not.toContain("hunter2");
});

test("a done task is named by its number, commented on, archived and reopened", async ({ team, machine }) => {
  const { task, json } = toolsOf(team, machine);
  const { taskId: id } = await team.agent.api.plan.submit.mutate({ markdown: PLAN });
  await decideFor(team, id, "approved");
  await assure(team, id);
  expect((await task("list", "--status", "done")).stdout).toContain("#1 Add a cart");
  await task("comment", "#1", "Guests too?");
  expect((await task("show", "1")).stdout).toContain("commented: Guests too?");
  expect(await json("archive", "1")).toMatchObject({ id, archival: { reason: "manual" } });
  expect((await team.agent.api.task.list.query({ column: "done" })).total).toBe(0);
  expect(await json("reopen", "1")).toMatchObject({ doneAt: null, archival: null });
  expect(await task("show", "2")).toMatchObject({ code: 2, stderr: expect.stringContaining("no task #2") });
});

test("an agent works on tasks through MCP", async ({ server, team }) => {
  const { say } = await mcpOverHttp(server, team.agent);
  const call = async (name: string, input: object) => JSON.parse(await say(name, input));

  const { id } = await call("create_task", { title: "Add a cart" });
  await call("edit_task", { id, description: "With totals.", assignTo: "me" });
  expect(await call("hand_off", { taskId: id, to: "architect" })).toMatchObject({ next: ["coder"] });
  await call("move_task", { id, to: "blocked", reason: "No key" });
  expect(await say("move_task", { id, to: "planning" })).toContain("Legal moves: intaking, cancelled, failed.");
  await call("move_task", { id, to: "resume" });
  await call("record_task_state", { id, entry: { type: "context.updated", refs: [{ kind: "git", ref: "main" }] } });
  const asked = await call("move_task", { id, to: "awaiting_intake_decision", question: "Where?", options: ["Here"] });
  await decideFor(team, id, "approved");
  expect(await say("wait_for_decision", { id: asked.waitsForReview })).toContain("Where?\nHere");
  expect(await call("get_task", { id: "#1" })).toMatchObject({
    id,
    number: 1,
    status: "intaking",
    description: "With totals.",
  });
  expect((await call("list_tasks", { mine: true })).items).toMatchObject([{ id }]);
});

// Last, since the server's clock stays ahead.
test("idle work is archived, but not the backlog or what waits for people", async ({ server, team }) => {
  const { task, plan } = team.agent.api;
  const submit = async (title: string) => (await plan.submit.mutate({ markdown: `# ${title}` })).taskId;
  await task.create.mutate({ title: "Backlog" });
  await submit("Waiting");
  await decideFor(team, await submit("Idle"), "approved");
  await restartLater(server, 15 * 24 * 60);
  await eventually(async () =>
    expect((await task.list.query({ column: "closed" })).items).toMatchObject([
      { title: "Idle", archival: { reason: "idle" } },
    ]),
  );
});
