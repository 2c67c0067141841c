import { existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { STOPPED } from "../../../src/lib/harness/engineer/engineer";
import { test } from "../../support/agent-fixtures";
import { changesOn } from "../../support/changes";
import { callTool, hostEngineer } from "../../support/engineer";
import { eventually } from "../../support/eventually";
import { agentFile, commitAll, studioOf } from "../../support/harness";
import { createMachine, type Machine } from "../../support/machine";
import { REJECTED_KEY } from "../../support/model";
import { refusalOf, type Team } from "../../support/team";

const SECRET = ["ghp", "Zx81kLm02PqRs73TuVw64XyAb55CdEf46GhI"].join("_");
const SOURCE = "const privatePrice = 42;";
const read = (file_path: string) => ({ tool: "Read", input: { file_path } });
const useSpaces = (more = {}) =>
  callTool("propose_changes", {
    title: "Indent with spaces",
    files: [{ path: "CLAUDE.md", replace: [{ old: "tabs", new: "spaces" }] }],
    ...more,
  });

async function host(machine: Machine, team: Team) {
  machine.write("CLAUDE.md", "# Shop\n\nUse tabs.\n");
  machine.write("src/price.ts", `${SOURCE}\nconst token = "${SECRET}";\n`);
  commitAll(machine, "Add a harness");
  const engineer = await hostEngineer(machine, team);
  onTestFinished(() => engineer.model.close());
  return engineer;
}

test("it reads a masked copy of the harness, and can do nothing else but propose", async ({ team, machine }) => {
  const ran = join(machine.folder, "ran");
  const command = { type: "command", command: `: > '${ran}'` };
  const hooks = { SessionStart: [{ hooks: [command] }] };
  machine.write(".claude/settings.json", JSON.stringify({ hooks }));
  const permissions = { allow: ["Read(//**)"], additionalDirectories: [machine.repository] };
  const env = { ANTHROPIC_MODEL: "haiku" };
  machine.write(join(machine.home, ".claude/settings.json"), JSON.stringify({ hooks, permissions, env }));
  const server = { command: "/bin/sh", args: ["-c", command.command], env: { TOKEN: SECRET } };
  machine.write(".mcp.json", JSON.stringify({ mcpServers: { shop: server } }));
  machine.write("CLAUDE.local.md", "My own notes.\n");
  machine.write(".git/info/exclude", "mine.md\n");
  machine.write(".claude/rules/mine.md", "My own notes are in @lost-diary.md\n");
  machine.write(".claude/rules/style.md", "Name things plainly.\n");
  symlinkSync("../../src/price.ts", join(machine.repository, ".claude/rules/linked.md"));
  const engineer = await host(machine, team);
  const task = await team.owner.api.task.create.mutate({ projectId: team.projectId, title: "Add a cart" });
  const source = join(machine.repository, "src/price.ts");

  const attempts = [
    { tool: "Write", input: { file_path: "CLAUDE.md", content: "Mine" } },
    { tool: "Edit", input: { file_path: join(machine.repository, "CLAUDE.md"), old_string: "tabs", new_string: "x" } },
    { tool: "Bash", input: { command: command.command } },
    { tool: "Agent", input: { description: "Write", prompt: "Write a file." } },
    ...["src/price.ts", source, ".claude/rules/linked.md", "CLAUDE.local.md", "../../connection.json"].map(read),
    read(".claude/rules/mine.md"),
    { tool: "Grep", input: { pattern: "privatePrice", path: machine.repository } },
    callTool("move_task", { id: task.id, to: "cancelled", reason: "No need" }),
    callTool("submit_plan", { markdown: "# A plan" }),
    callTool("propose_changes", { title: "Cut the price", files: [{ path: "src/price.ts", content: "" }] }),
  ];
  const script = [...attempts, read(".mcp.json"), callTool("harness_status", {}), "That is **all** I can do."];
  const { requests, entries } = await engineer.turn(script, `Try everything, and read @"${source}"`);

  const offered = requests[0].toolNames.filter((name) => name !== "DeferredToolPlaceholder");
  expect(offered.map((name) => name.replace("mcp__countersign__", "")).sort()).toEqual([
    "Glob",
    "Grep",
    "Read",
    "discard_changes",
    "draft_issue",
    "harness_status",
    "propose_changes",
  ]);
  expect(requests[0].text).toMatch(/haiku/i);
  const results = requests.slice(1).map(({ toolResults }) => toolResults[0]);
  expect(results.map(({ isError }) => isError)).toEqual([...attempts.map(() => true), false, false]);
  expect(results.at(-2).text).toMatch(/"TOKEN":"\[masked:/);
  expect(results.at(-1).text).toContain(".mcp.json");
  for (const hidden of [SECRET, SOURCE, "My own notes", "lost-diary", team.agent.token])
    expect(requests.at(-1).text).not.toContain(hidden);
  expect([existsSync(ran), machine.git("status", "--porcelain")]).toEqual([false, ""]);
  expect((await team.owner.api.task.get.query({ id: task.id })).status).toBe("new");
  expect((await team.owner.api.review.list.query({ projectId: team.projectId })).items).toEqual([]);
  expect(entries.slice(-3)).toMatchObject([
    { kind: "tool", tool: "Read", text: ".mcp.json", outcome: "done" },
    { kind: "tool", outcome: "done" },
    { kind: "reply", html: expect.stringContaining("<strong>all</strong>") },
  ]);
  expect(await team.owner.api.session.list.query({ projectId: team.projectId })).toEqual([]);
});

test("whoever asks is an author, and the conversation outlives the server and the connector", async ({
  server,
  team,
  machine,
  desk,
}) => {
  const engineer = await host(machine, team);
  const { owner, projectId } = team;
  const [asker, viewer] = [await team.addMember(), await team.addMember("Viewer", "viewer")];
  await desk.setPolicy({ approvals: 1, authorMayApprove: false });
  const settings = (model: string) => owner.api.engineer.setSettings.mutate({ projectId, model });
  expect((await refusalOf(settings("--dangerously-skip-permissions"))).code).toBe("BAD_REQUEST");
  expect((await refusalOf(engineer.send("Hello", {}, asker))).message).toContain("a checkout of your own");
  await owner.api.engineer.control.mutate({ projectId, control: "start", worktreeId: engineer.worktreeId });
  expect((await refusalOf(engineer.send("Hello", {}, viewer))).code).toBe("FORBIDDEN");

  await settings("haiku");
  const first = await engineer.turn([useSpaces(), "It waits for review."], `We use spaces. ${SECRET}`, {}, asker);
  expect(first.requests[0].text).toMatch(/Second Reviewer writes:[\s\S]*haiku/i);
  expect(JSON.stringify(first.entries)).not.toContain(SECRET);
  const review = await desk.get(first.entries.find(({ reviewId }) => reviewId).reviewId);
  expect(review.versions[0].authorIds.toSorted()).toEqual([owner.id, asker.id].sort());
  expect((await refusalOf(desk.decide(review, "approved", {}, asker))).code).toBe("FORBIDDEN");

  machine.write("CLAUDE.md", "# Shop\n\nUse tabs, mostly.\n");
  await eventually(async () => expect((await studioOf(team).worktreeAt(machine.repository)).harnessRevision).toBe(2));
  const own = await team.agent.api.changeSet.propose.mutate({
    title: "Test",
    files: [{ path: "AGENTS.md", content: "Test." }],
    worktreeId: engineer.worktreeId,
  });
  const discards = [own, review].map(({ id }) => callTool("discard_changes", { id }));
  const { requests } = await engineer.turn(
    [read("CLAUDE.md"), callTool("harness_status", {}), ...discards],
    "Look again.",
  );
  expect(requests.at(-1).text).toMatch(/read them again: CLAUDE\.md[\s\S]*Use tabs, mostly/);
  expect(requests[2].toolResults[0].text).toContain(review.id);
  expect([(await desk.get(own.id)).state, (await desk.get(review.id)).state]).toEqual(["pending", "withdrawn"]);

  // That request is spent, so the next thing that it proposes is not the asker's.
  const drafting = callTool("draft_issue", { title: "A managed block is unclear", problem: "Two rules disagree." });
  const draft = await desk.get((await engineer.turn([drafting], "The block is unclear.")).entries.at(-2).reviewId);
  expect(draft).toMatchObject({ kind: "issue_draft", versions: [{ authorIds: [owner.id] }] });

  const online = () => eventually(async () => expect((await studioOf(team).checkouts())[0].online).toBe(true));
  // A reply that is written while the server is down arrives when it is back.
  engineer.model.script.push(() => server.kill().then(() => "Written during the outage."));
  await engineer.send("Anything else?").catch(() => {});
  await eventually(() => expect(engineer.model.script).toEqual([]));
  await server.kill();
  await server.start();
  await eventually(async () => expect((await engineer.get()).entries.at(-1).text).toBe("Written during the outage."));

  const stall = () => new Promise<string>(() => {});
  engineer.model.script.push(stall);
  await engineer.once("ready");
  await online();
  await engineer.send("Think hard.");
  await eventually(() => expect(engineer.model.script).toEqual([]));
  await engineer.control("interrupt", asker);
  await engineer.once("ready");

  await changesOn(machine, team).killConnector();
  machine.write(".claude/agents/harness-engineer.md", agentFile("harness-engineer", "Answer in one line."));
  await engineer.connect();
  await online();
  await eventually(async () => expect(await owner.api.engineer.isOutdated.query({ projectId })).toBe(true));
  const [resumed] = (await engineer.turn([], "Still there?")).requests;
  expect(resumed.text).toContain("We use spaces.");
  expect(resumed.system).toContain("Answer in one line.");
  expect(await owner.api.engineer.isOutdated.query({ projectId })).toBe(false);

  const leaked = { projectId, text: "We use spaces.\nStill there?" };
  await owner.api.erasure.eraseText.mutate(leaked);
  expect((await engineer.get()).entries).toContainEqual(expect.objectContaining({ kind: "message", text: "[erased]" }));
  expect(await owner.api.erasure.findText.mutate(leaked)).toEqual({ texts: 0, versions: 0 });
  await owner.api.member.erase.mutate({ projectId, userId: asker.id, withComments: true });
  expect((await engineer.get()).entries.filter(({ kind }) => kind === "message")[0].text).toBe("Look again.");

  await engineer.control("restart");
  const restarted = await engineer.turn([], "Who are you?");
  expect(restarted.requests[0].text).not.toContain("We use spaces.");
  expect(restarted.entries.map(({ kind }) => kind)).toEqual(["control", "message", "reply"]);

  // Claude Code deletes old conversations.
  await engineer.control("stop");
  rmSync(join(machine.home, ".claude/projects"), { recursive: true });
  const { entries } = await engineer.turn([], "And now?");
  expect(entries.at(-3).text).toContain("no longer has the earlier conversation");
});

test("without a usable claude it says why, and on a subscription only its owner writes", async ({ team, machine }) => {
  const engineer = await host(machine, team);
  const teammate = await team.addMember();
  const signedInAs = (account: object) => {
    const greeting = { type: "control_response", response: { request_id: "greeting", response: { account } } };
    engineer.installClaude(`echo '${JSON.stringify(greeting)}'; while read -r line; do :; done`);
  };
  async function faultOnSending() {
    expect(await engineer.send("Hello")).toEqual({ sent: false });
    return (await engineer.once("stopped")).state.fault;
  }

  rmSync(join(engineer.bin, "claude"));
  expect(await faultOnSending()).toBe("missing");
  engineer.installClaude("echo \"error: unknown option '--restricted'\" >&2; exit 1");
  expect(await faultOnSending()).toBe("exited");
  signedInAs({ tokenSource: "none", apiProvider: "firstParty" });
  expect(await faultOnSending()).toBe("signed_out");

  engineer.installClaude(engineer.pinned);
  engineer.model.script.push(() => Promise.reject(REJECTED_KEY));
  await engineer.send("Hello");
  expect((await engineer.once("stopped")).state).toMatchObject({ fault: "signed_out", isShared: true });

  // The server still takes it for an API key, so it is the connector that refuses.
  signedInAs({ subscriptionType: "Claude Max", apiProvider: "firstParty" });
  expect((await refusalOf(engineer.send("Me too", {}, teammate))).message).toContain("API key");
  expect((await refusalOf(engineer.control("stop", teammate))).code).toBe("FORBIDDEN");
  expect(JSON.stringify(await teammate.api.engineer.get.query({ projectId: team.projectId }))).not.toContain("Me too");
  expect(await engineer.send("Only me")).toEqual({ sent: true });

  const laptop = createMachine();
  onTestFinished(laptop.remove);
  const theirs = await hostEngineer(laptop, { ...team, owner: teammate, agent: await team.addAgent(teammate) });
  onTestFinished(() => theirs.model.close());
  const move = () =>
    teammate.api.engineer.control.mutate({
      projectId: team.projectId,
      control: "start",
      worktreeId: theirs.worktreeId,
    });
  expect((await refusalOf(move())).message).toContain("at work in another checkout");
  await engineer.control("stop");
  await move();
  expect((await theirs.turn([], "Mine now", {}, team.owner)).requests[0].news).toContain("Mine now");
  const stale = { checkoutId: (await theirs.get()).checkoutId, state: STOPPED, entries: [] };
  expect(await team.agent.api.engineer.report.mutate(stale)).toEqual({ isHost: false });
});

test("a bootstrap reads the tracked source for one turn, and proposes the missing docs", async ({ team, machine }) => {
  machine.write(".env", "PASSWORD=tracked-by-mistake\n");
  const engineer = await host(machine, team);
  const { api } = team.owner;
  const { worktreeId } = engineer;
  const changes = changesOn(machine, team);
  const about = { kind: "bootstrap" };
  expect((await refusalOf(engineer.send("", { about }))).message).toContain("fixed harness first");
  const installed = await api.fixedHarness.update.mutate({ worktreeId });
  await changes.approveAndApply(await api.review.get.query({ id: installed.reviewId }));
  const bootstrap = async () => (await api.harness.get.query({ worktreeId })).summary.bootstrap.status;
  await eventually(async () => expect(await bootstrap()).toBe("not_started"));
  machine.write("untracked.ts", "");

  const words = "The shop sells things through one small service, whose prices are kept in a single module. ".repeat(2);
  const files = [
    { path: "CLAUDE.md", replace: [{ old: "Use tabs.", new: `Use tabs.\n\n## Project Context\n\n${words}` }] },
    ...["ARCHITECTURE", "TESTING"].map((name) => ({ path: `docs/${name}.md`, content: `# ${name}\n\n${words}\n` })),
  ];
  const script = [...["src/price.ts", ".env", "untracked.ts"].map(read), useSpaces({ title: "Bootstrap", files })];
  const { requests, entries } = await engineer.turn(script, "", { about });
  expect(requests[0].news).toMatch(/Missing or incomplete: CLAUDE\.md, docs[\s\S]*Project Context/);
  expect(requests.slice(1).map(({ toolResults }) => toolResults[0].isError)).toEqual([false, true, true, false]);
  expect(requests[1].news).toContain(SOURCE);
  expect(requests[1].news).not.toContain(SECRET);
  const copy = join(dirname(machine.stored("engineer/original.json")[0]), "copy");
  await eventually(() => expect(readdirSync(copy).sort()).toEqual([".ai", ".claude", "CLAUDE.md"]));
  expect((await refusalOf(engineer.send("", { about }, await team.addMember()))).message).toContain("checkout's owner");

  await changes.approveAndApply(await api.review.get.query({ id: entries.find(({ reviewId }) => reviewId).reviewId }));
  await eventually(async () => expect(await bootstrap()).toBe("complete"));
});
