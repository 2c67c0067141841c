// Reviewers' questions, with the real clients and a scripted model.
import { chmodSync, existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { runCodex } from "../../support/codex";
import { eventually } from "../../support/eventually";
import { mcpOverStdio } from "../../support/mcp";
import { presentPlan } from "../../support/model";
import { submitFrom } from "../../support/plan-files";
import { BIN } from "../../support/server";
import { HAS_TERMINAL } from "../../support/terminal";

const PLAN = "# Cache\n\nUse Redis.\n\nRun the tests.\n";
const idIn = (text: string) => /question id (\S+)\)/.exec(text)[1];
const reply = ({ text }) => ({ tool: "mcp__countersign__reply", input: { questionId: idIn(text), text: "Speed." } });

test.for([
  ["before the dialog", { authorMayApprove: false }],
  ["behind the dialog", {}],
] as const)("Claude Code answers %s, writes nothing, and waits again", async ([, policy], { team, desk, machine }) => {
  const asker = await team.addMember("Asker");
  await desk.setPolicy(policy);
  await machine.connect(team.agent);
  const file = join(machine.repository, "cache.txt");
  const write = { tool: "Write", input: { file_path: file, content: "Redis\n" } };
  const claude = await machine.claude({
    mode: "plan",
    args: ["--include-hook-events"],
    // It ends its turn in prose, and answers properly once it is called back.
    script: [...presentPlan(PLAN), write, "It is for speed.", reply, { tool: "ExitPlanMode" }],
  });
  const turn = claude.ask("Plan a cache.");
  const { id, digest } = await desk.waiting("Cache");
  await asker.api.comment.add.mutate({ reviewId: id, body: "Why Redis?", ask: true });
  await turn;
  await eventually(() => claude.model.script.length === 0);

  const after = await desk.waiting("Cache");
  const [, , asked, held, calledBack] = claude.model.requests;
  expect(asked.toolResults[0].text).toMatch(/Asker asks \(question id \S+\):\n> Why Redis\?/);
  expect(held.toolResults[0].text).toContain("A reviewer asked about the plan");
  expect(calledBack.news).toContain("You have not posted an answer");
  expect(existsSync(file)).toBe(false);
  expect(JSON.stringify(claude.messages)).toContain("Asker asked this agent about its plan.");
  expect(after).toMatchObject({ id, digest, asks: [{ stage: "answered" }], comments: [{}, { body: "Speed." }] });
  await desk.decide(after, "approved", {}, asker);
  await eventually(async () => (await desk.get(id)).delivered);
  await eventually(() => claude.model.requests.length === 7);
  expect(claude.model.requests[6].news).not.toContain("Why Redis?");
});

test("with no MCP tools it answers from the shell, and collects a decision that came meanwhile", async ({
  team,
  desk,
  machine,
}) => {
  await machine.connect(team.agent);
  const bin = join(machine.home, "bin");
  machine.write(join(bin, "countersign"), `#!/bin/sh\nexec '${process.execPath}' '${BIN}' "$@"\n`);
  chmodSync(join(bin, "countersign"), 0o755);
  async function answer({ text }) {
    await desk.decide((await desk.list())[0], "approved", { note: "Go ahead." });
    return { tool: "Bash", input: { command: `countersign reply ${idIn(text)} 'It'\\''s quick.'` } };
  }
  const claude = await machine.claude({
    mode: "plan",
    // In auto mode a second model would judge the command, and nobody would be asked.
    args: ["--strict-mcp-config", "--settings", JSON.stringify({ permissions: { disableAutoMode: "disable" } })],
    env: { PATH: bin + delimiter + process.env.PATH },
    script: [...presentPlan(PLAN), answer, { tool: "ExitPlanMode" }],
  });
  const turn = claude.ask("Plan a cache.");
  const { id } = await desk.waiting("Cache");
  await team.owner.api.comment.add.mutate({ reviewId: id, body: "Why Redis?", ask: true });
  await turn;
  expect(claude.model.requests[2].toolNames).not.toContain("mcp__countersign__reply");
  expect(claude.model.requests[4].news).toContain("Go ahead.");
  expect(await desk.list()).toMatchObject([{ id, delivered: true, asks: [{ stage: "answered" }] }]);
  expect((await desk.get(id)).comments.at(-1).body).toBe("It's quick.");
});

test("Codex answers between two waits", async ({ team, desk, machine }) => {
  machine.write(join(machine.home, ".codex/config.toml"), "");
  await machine.connect(team.agent);
  const heard = [];
  const running = runCodex({ cwd: machine.repository, home: machine.home }, async (result) => {
    if (result === undefined) return { tool: "submit_plan", input: { markdown: PLAN } };
    if (heard.push(result) === 1) return { tool: "reply", input: { questionId: idIn(result), text: "Speed." } };
    if (heard.length > 2) return "Starting.";
    const [review] = await desk.list();
    await desk.decide(review, "approved");
    return { tool: "wait_for_decision", input: { id: review.id } };
  });
  const { id } = await desk.waiting("Cache");
  await team.owner.api.comment.add.mutate({ reviewId: id, body: "Why Redis?", ask: true });
  await running;
  expect(await desk.get(id)).toMatchObject({ delivered: true, comments: [{ ask: true }, { body: "Speed." }] });
});

test("a script waits through a question, which a shell's agent can ask to be given", async ({
  team,
  desk,
  machine,
}) => {
  const cli = (args: string[], input?: string) => machine.cli(args, { env: team.agent.env, input });
  const script = cli(["plan", "submit", "-", "--wait"], PLAN);
  const review = await desk.waiting("Cache");
  await team.owner.api.comment.add.mutate({ reviewId: review.id, body: "Why Redis?", ask: true });
  const asked = await cli(["plan", "wait", review.id, "--questions"]);
  expect(asked).toMatchObject({ code: 1, stdout: expect.stringContaining("> Why Redis?") });
  expect(await cli(["reply", idIn(asked.stdout), "-"], "Speed.")).toMatchObject({ code: 0 });
  await desk.decide(review, "approved");
  expect(await script).toMatchObject({ code: 0 });
});

test.for(["MCP", "a command"])(
  "a question by %s holds writes, though the connector was down when it came",
  async (how, { team, desk, machine }) => {
    await machine.connect(team.agent);
    const review = await submitFrom(machine, PLAN);
    const session = machine.session();
    const write = () => session.refusal("Write", { file_path: join(machine.repository, "cache.txt"), content: "" });
    machine.cutConnector();
    await team.owner.api.comment.add.mutate({ reviewId: review.id, body: "Why Redis?", ask: true });
    if (how === "MCP")
      await (await mcpOverStdio(machine.repository, machine.env)).say("wait_for_decision", { id: review.id });
    else await machine.cli(["plan", "wait", review.id, "--questions"]);
    expect(await write()).toContain("A reviewer asked about the plan");
    await desk.decide(review, "approved");
    expect(await write()).toBeNull();
  },
);

test.runIf(HAS_TERMINAL)(
  "the person at the terminal is told who asked, though the plan dialog hides that",
  async ({ team, desk, machine }) => {
    await machine.connect(team.agent);
    const terminal = await machine.terminal({
      mode: "plan",
      script: [...presentPlan(PLAN), reply, { tool: "ExitPlanMode" }],
    });
    await terminal.type("Plan a cache.");
    const { id } = await desk.waiting("Cache");
    await team.owner.api.comment.add.mutate({ reviewId: id, body: "Why Redis?", ask: true });
    await terminal.shows("owner asked this agent about its plan.");
  },
);
