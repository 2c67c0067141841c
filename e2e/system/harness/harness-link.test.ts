import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../../support/agent-fixtures";
import { eventually } from "../../support/eventually";
import { agentFile, commitAll, studioOf } from "../../support/harness";
import { createTeam, listen, refusalOf } from "../../support/team";

const REVIEWER = ".claude/agents/reviewer.md";

test("a connected checkout is scanned, followed live, and kept when it goes offline", async ({
  server,
  team,
  machine,
}) => {
  const { api } = team.owner;
  const studio = studioOf(team);
  const scan = () => studio.scanOf(machine.repository);
  const mcp = (value: string) => JSON.stringify({ mcpServers: { db: { command: "db", env: { DB_PASSWORD: value } } } });
  machine.write(REVIEWER, agentFile("reviewer"));
  machine.write("src/api/index.ts", "// Private source");
  machine.write(".mcp.json", mcp("first swordfish"));
  commitAll(machine, "Add the harness");
  machine.write(".mcp.json", mcp("second swordfish"));
  machine.write("CLAUDE.md", "# Shop\n\nПроверяй тесты.\n");
  commitAll(machine, "Change the harness");
  await machine.connect(team.agent);

  const first = await eventually(scan);
  expect(await studio.checkouts()).toMatchObject([
    { ownerId: team.owner.id, online: true, worktrees: [{ branch: "main", isMain: true }] },
  ]);
  const diff = await api.harness.lastCommit.query({ worktreeId: first.id });
  expect(diff).toMatchObject([
    { path: ".mcp.json", action: "edit" },
    { path: "CLAUDE.md", action: "create" },
  ]);
  expect(JSON.stringify([first, diff, await first.text(".mcp.json")])).not.toContain("swordfish");
  const search = async (query: string) => (await api.harness.search.query({ worktreeId: first.id, query })).files;
  expect(await search("ПРОВЕРЯЙ")).toMatchObject([{ path: "CLAUDE.md", lines: [{ line: 3, match: "Проверяй" }] }]);
  expect([await search("swordfish"), await search("Private source"), await search("S.op")]).toEqual([[], [], []]);

  // An editor's way of saving: it writes beside the file, then renames.
  const browser = await listen(server.url, team.owner.headers);
  const announced = [];
  browser.socket.on("stale", (topic, { worktreeId }) => announced.push([topic, worktreeId]));
  machine.write(`${REVIEWER}.tmp`, agentFile("reviewer", "Be brief."));
  renameSync(join(machine.repository, `${REVIEWER}.tmp`), join(machine.repository, REVIEWER));
  await eventually(async () => expect((await scan()).file(REVIEWER).uncommitted).toBe("changed"));
  expect(await (await scan()).text(REVIEWER)).toContain("Be brief.");
  await expect.poll(() => announced).toContainEqual(["scans", first.id]);
  expect(await refusalOf(first.text(REVIEWER))).toMatchObject({ code: "NOT_FOUND" });
  browser.socket.close();

  // New folders, a folder that is replaced, and a file that goes.
  machine.write(".claude/skills/deploy/SKILL.md", agentFile("deploy"));
  machine.write("src/api/CLAUDE.md", "Rules for the API.");
  rmSync(join(machine.repository, ".claude/agents"), { recursive: true });
  mkdirSync(join(machine.repository, ".claude/agents"));
  const paths = async () => (await scan()).files.map(({ path }) => path).filter((path) => path.endsWith(".md"));
  await expect.poll(paths).toEqual([".claude/skills/deploy/SKILL.md", "CLAUDE.md", "src/api/CLAUDE.md"]);
  machine.write(REVIEWER, agentFile("reviewer"));
  await expect.poll(paths).toContain(REVIEWER);

  // What changes while the server is away arrives when it is back.
  await server.kill();
  machine.write("AGENTS.md", "For Codex.");
  await server.start();
  await expect.poll(paths).toContain("AGENTS.md");
  const [{ id }] = await studio.checkouts();
  const { scannedAt } = await studio.worktreeAt(machine.repository);
  await api.checkout.rescan.mutate({ id });
  expect((await studio.worktreeAt(machine.repository)).scannedAt > scannedAt).toBe(true);
  expect((await refusalOf(api.checkout.forget.mutate({ id }))).message).toContain("is online");

  await machine.cli(["disconnect"]);
  await expect
    .poll(studio.checkouts)
    .toMatchObject([{ online: false, worktrees: [{ scannedAt: expect.any(String) }] }]);
  expect(await paths()).toContain("AGENTS.md");
  expect((await refusalOf(api.checkout.rescan.mutate({ id }))).message).toContain("is offline");
  const last = await scan();
  await api.checkout.forget.mutate({ id });
  expect(await studio.checkouts()).toEqual([]);
  expect(await refusalOf(last.text("AGENTS.md"))).toMatchObject({ code: "NOT_FOUND" });
});

test("worktrees and clones are known as one repository, and say how they differ", async ({ team, machine }) => {
  const studio = studioOf(team);
  const messagesAt = async (path: string) => (await studio.worktreeAt(path))?.findings.map(({ message }) => message);
  machine.write(REVIEWER, agentFile("reviewer"));
  commitAll(machine, "Add a reviewer");
  const [clone, link] = [join(machine.folder, "clone"), join(machine.folder, "link")];
  machine.git("clone", ".", clone);
  symlinkSync(machine.repository, link);
  await machine.cli(["connect"], { env: team.agent.env, cwd: link });
  await machine.cli(["connect"], { env: team.agent.env, cwd: clone });
  await eventually(() => Promise.all([studio.scanOf(machine.repository), studio.scanOf(clone)]));
  const [one, other, ...rest] = await studio.checkouts();
  expect([one.repositoryId, rest]).toEqual([other.repositoryId, []]);

  const feature = machine.addWorktree("feature");
  machine.write(REVIEWER, agentFile("reviewer", "Be strict."));
  // Git dates commits by the second, and this one must be the later.
  machine.git("commit", "-am", "Be strict", "--date=2099-01-01T00:00:00Z");
  machine.git("rebase", "--committer-date-is-author-date", "HEAD^");
  await expect
    .poll(() => messagesAt(feature))
    .toEqual(["This worktree lacks changes that main made to 1 harness file."]);
  await expect.poll(() => messagesAt(clone)).toEqual([expect.stringContaining("has a newer harness on origin/main")]);
  await expect.poll(() => messagesAt(machine.repository)).toEqual([]);

  machine.git("switch", "-c", "other");
  machine.git("worktree", "remove", feature);
  await expect
    .poll(async () => (await studio.checkouts()).find(({ path }) => path !== clone).worktrees)
    .toMatchObject([{ branch: "other" }]);
});

test("only a checkout's own member reports on it, and only its project reads it", async ({ server, team }) => {
  const connector = await listen(server.url, team.agent.headers);
  const id = await connector.socket.emitWithAck("attach", { machine: "laptop", path: "/shop" });
  const layout = { id, repositoryKeys: [], worktrees: [{ path: "/shop", branch: "main" }] };
  const [{ id: worktreeId }] = await team.agent.api.checkout.setLayout.mutate(layout);
  const upload = { worktreeId, from: 0, files: [], removed: [], texts: [] };
  const codeOf = async (call) => (await refusalOf(call)).code;

  const teammate = await team.addAgent(await team.addMember());
  expect(await codeOf(teammate.api.checkout.setLayout.mutate(layout))).toBe("FORBIDDEN");
  expect(await codeOf(teammate.api.harness.store.mutate(upload))).toBe("FORBIDDEN");
  const { agent: stranger } = await createTeam(server, { owner: team.owner });
  expect(await codeOf(stranger.api.harness.get.query({ worktreeId }))).toBe("NOT_FOUND");
  expect(await codeOf(stranger.api.harness.store.mutate(upload))).toBe("NOT_FOUND");
  expect(await codeOf(team.agent.api.harness.store.mutate({ ...upload, from: 7 }))).toBe("CONFLICT");
  expect(await codeOf(team.agent.api.harness.store.mutate({ ...upload, files: [{ path: "a" }] }))).toBe("BAD_REQUEST");
  const browser = await listen(server.url, team.owner.headers);
  expect(await browser.socket.emitWithAck("attach", { machine: "laptop", path: "/shop" })).toBeNull();

  const answers = [{ refusal: { code: "forbidden", message: "Not here." } }, { output: "nonsense" }];
  connector.socket.on("operation", (_name, _input, answer) => answer(answers.shift()));
  expect(await refusalOf(team.owner.api.checkout.rescan.mutate({ id }))).toEqual({
    code: "FORBIDDEN",
    message: "Not here.",
  });
  expect((await refusalOf(team.owner.api.checkout.rescan.mutate({ id }))).message).toContain("not valid");
  for (const { socket } of [connector, browser]) socket.close();
});
