import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { changesOn } from "../../support/changes";
import { eventually } from "../../support/eventually";
import { agentFile, commitAll, studioOf, vcmLike } from "../../support/harness";
import { factsIn, mcpOverStdio } from "../../support/mcp";
import { unpack } from "../../support/packs";
import { refusalOf } from "../../support/team";

const CODER = ".claude/agents/coder.md";
const mcp = (command: string, password = "correct horse swordfish") =>
  `${JSON.stringify({ mcpServers: { db: { command, env: { DB_PASSWORD: password } } } }, null, 2)}\n`;

test("the CLI proposes and revises with no connector, and the risk is derived", async ({ team, machine, desk }) => {
  machine.write("CLAUDE.md", "# Shop\n");
  machine.write(".mcp.json", mcp("db"));
  commitAll(machine, "Add the harness");
  const { propose, run } = changesOn(machine, team);

  const first = await propose("Say how to test", { "CLAUDE.md": "# Shop\n\nRun the tests.\n" });
  expect(await desk.get(first.id)).toMatchObject({ kind: "change_set", state: "pending", digest: first.digest });
  expect(first.risk).toBe("low");
  expect(await propose("Say how to test", { "CLAUDE.md": "# Shop\n\nRun the tests.\n" })).toEqual(first);

  const risky = await propose("Harmless", { ".mcp.json": mcp("other-db") }, ["--revise", first.id]);
  expect(risky).toMatchObject({ id: first.id, version: 2, risk: "high" });

  const broken = await propose("Add a hook", { ".claude/settings.json": '{"hooks":{"Stop":[{"matcher":{}}]}}' });
  expect((await refusalOf(desk.decide(broken, "approved"))).message).toMatch(/Validation found an error/);

  const moved = await run("Leak", { ".mcp.json": mcp("correct horse swordfish", "1") });
  expect(moved).toMatchObject({ code: 2, stderr: expect.stringMatching(/masked secret was moved/) });
  expect(machine.git("status", "--porcelain")).toBe("");
});

test("by MCP, a session revises its own change set, which outlives it", async ({ team, machine, desk }) => {
  machine.write(".mcp.json", mcp("db"));
  const env = { ...team.agent.env, HOME: machine.home, PATH: process.env.PATH };
  const { client, say } = await mcpOverStdio(machine.repository, env);
  const call = async (title: string, file: object) => factsIn(await say("propose_changes", { title, files: [file] }));
  const first = await call("Use another server", { path: ".mcp.json", content: mcp("db2") });
  const replace = [{ old: '"command": "db"', new: '"command": "db3"' }];
  expect((await call("Use a third", { path: ".mcp.json", replace })).id).toBe(first.id);
  expect((await call("Something else", { path: "AGENTS.md", content: "Be brief." })).id).not.toBe(first.id);
  await client.close();
  expect(await desk.get(first.id)).toMatchObject({ state: "pending", title: "Use a third" });
  const stored = JSON.stringify(await team.owner.api.changeSet.content.query({ id: first.id, number: 1 }));
  expect([stored.includes("db2"), stored.includes("swordfish")]).toEqual([true, false]);
});

test("the server refuses what is outside the harness, or an installer's", async ({ team, machine }) => {
  const pack = vcmLike("0.6.0", "Plan first.");
  unpack(pack, machine.repository);
  machine.write("src/app.ts", "// Source\n");
  symlinkSync("../../src/app.ts", join(machine.repository, ".claude/agents/linked.md"));
  symlinkSync("../../../home", join(machine.repository, ".claude/skills/away"));
  commitAll(machine, "Install");
  await machine.connect(team.agent);
  const { id: worktreeId } = await eventually(() => studioOf(team).scanOf(machine.repository));
  const propose = (file: { path: string }, more = {}) =>
    team.agent.api.changeSet.propose.mutate({ title: "Change", files: [file], ...more });
  const why = async (file: { path: string; [field: string]: unknown }, more = {}) =>
    (await refusalOf(propose({ content: "Text\n", ...file } as typeof file, more))).message;

  for (const path of [
    "../CLAUDE.md",
    "/tmp/CLAUDE.md",
    ".git/CLAUDE.md",
    ".GIT/CLAUDE.md",
    ".claude/agents/../../x.md",
  ])
    expect(await why({ path })).toMatch(/not a plain path/);
  for (const path of ["src/app.ts", "README.md", ".Claude/settings.json", ".CLAUDE/agents/CLAUDE.md", "claude.md"])
    expect(await why({ path })).toMatch(/outside the harness/);
  expect(await why({ path: ".claude/agents/Coder.md" })).toMatch(/letter case/);
  expect(await why({ path: ".claude/agents/linked.md" })).toMatch(/link/);
  expect(await why({ path: ".claude/skills/away/SKILL.md" })).toMatch(/link/);
  expect(await why({ path: ".claude/settings.local.json" })).toMatch(/one person's own/);

  const root = pack["CLAUDE.md"].content;
  const edited = { path: "CLAUDE.md", content: root.replace("Plan first.", "Never plan.") };
  expect(await why(edited)).toMatch(/VCM manages.*draft an issue/);
  expect(await why(edited, { origin: "installer" })).toMatch(/VCM manages/);
  expect(await why({ path: "CLAUDE.md", content: root.replace("version=1", "version=2") })).toMatch(/VCM manages/);
  expect(await why({ path: CODER, content: null })).toMatch(/VCM manages/);
  expect(await why({ path: ".claude/rules/own.md", content: root })).toMatch(/gain a managed block's marker/);
  expect(await why({ path: ".ai/tools/watch-job" })).toMatch(/belongs to VCM as a whole/);
  expect(await why({ path: ".ai/vcm-harness-manifest.json" })).toMatch(/installer/);

  const tooMany = Array.from({ length: 501 }, (_, index) => ({ path: `.claude/rules/${index}.md`, content: "Rule" }));
  expect(await refusalOf(propose(edited, { files: tooMany }))).toMatchObject({ code: "PAYLOAD_TOO_LARGE" });

  const own = {
    title: "Add a role",
    worktreeId,
    files: [{ path: ".claude/agents/tester.md", content: agentFile("tester") }],
  };
  const viewer = await team.addMember("Viewer", "viewer");
  expect(await refusalOf(viewer.api.changeSet.propose.mutate(own))).toMatchObject({ code: "FORBIDDEN" });
  const { id } = await team.owner.api.changeSet.propose.mutate(own);
  expect(await team.owner.api.review.get.query({ id })).toMatchObject({ byPerson: true, target: { branch: "main" } });
  const appended = { path: "CLAUDE.md", replace: [{ old: "# Shop\n", new: "# Shop\n\nBe brief.\n" }] };
  expect(await propose(appended)).toMatchObject({ state: "pending", risk: "low" });
});
