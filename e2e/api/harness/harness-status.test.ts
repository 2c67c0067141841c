import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "vitest";
import { digestOfText } from "@/lib/platform/digest";
import { agentFile, commitAll, installVcm, statusOn, vcmLike } from "../../support/harness";
import { createMachine, type Machine } from "../../support/machine";
import { unpack } from "../../support/packs";

const test = base.extend<{ machine: Machine }>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
  machine: async ({}, use) => {
    const machine = createMachine();
    await use(machine);
    await machine.remove();
  },
});

const stampsIn = (folder: string) =>
  execFileSync("find", [folder], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((path) => `${path} ${lstatSync(path).mtimeMs}`);

test("odd files are each listed with their fault, nothing outside is read, and nothing is written", async ({
  machine,
}) => {
  const token = `ghp_${"aB3dE5gH7jK9".repeat(3)}`;
  unpack(
    { "outside.md": { content: agentFile("outsider") }, "outside/SKILL.md": { content: agentFile("outsider") } },
    machine.folder,
  );
  unpack(
    {
      "AGENTS.md": {
        content: "\uFEFF# Shop\r\n@docs/style.md @.env @../outside.md @gone.md\r\nSee `dist/made.js`.\r\n",
      },
      "CLAUDE.md": { symlink: "AGENTS.md" },
      "docs/style.md": { content: "@../CLAUDE.md" },
      ".env": { content: `TOKEN=${token}` },
      ".gitignore": { content: "dist/*.js\n*.log\n" },
      "dist/keep": {},
      ".agents/skills/deploy/SKILL.md": { content: agentFile("deploy") },
      ".agents/skills/deploy/run.log": { content: "Private" },
      ".agents/skills/deploy/source": { symlink: "../../../src" },
      ".agents/skills/away": { symlink: "../../../outside" },
      ".agents/skills/circle": { symlink: "." },
      ".claude/skills": { symlink: "../.agents/skills" },
      "src/index.ts": { content: "// Source" },
      ".claude/agents/好 #1.md": { content: agentFile("good").replaceAll("\n", "\r\n") },
      ".claude/agents/away.md": { symlink: "../../../outside.md" },
      ".claude/agents/dangling.md": { symlink: "nothing.md" },
      ".claude/agents/git.md": { symlink: "../../.git/config" },
      ".claude/agents/env.md": { symlink: "../../.env" },
      ".claude/agents/hidden\u202E.md": { content: agentFile("hidden") },
      ".claude/agents/huge.md": { content: agentFile("huge", "x".repeat(2_100_000)) },
      ".claude/hooks/check.sh": { content: "#!/bin/sh\n# Checks the work.\n" },
      ".claude/settings.local.json": {
        content: JSON.stringify({
          hooks: { Stop: [{ hooks: [{ type: "command", command: ".claude/hooks/check.sh" }] }] },
        }),
      },
      ".mcp.json": { content: JSON.stringify({ mcpServers: { github: { command: "server", args: [token] } } }) },
      "templates/app/.claude/agents/sample.md": { content: agentFile("sample") },
    },
    machine.repository,
  );
  writeFileSync(join(machine.repository, ".claude/agents/latin.md"), Buffer.from(agentFile("latin", "Café"), "latin1"));
  commitAll(machine, "Add the harness");
  execFileSync("mkfifo", [join(machine.repository, ".claude/agents/pipe.md")]);
  // With this, a plain `git status` would rewrite the index.
  utimesSync(join(machine.repository, "README.md"), 1, 1);
  const before = stampsIn(machine.folder);

  const { code, stdout, files, file, faults, nestedHarnesses } = await statusOn(machine);
  expect(stampsIn(machine.folder)).toEqual(before);
  expect(stdout).not.toMatch(/outsider|ghp_|index\.ts|run\.log/);
  expect([code, nestedHarnesses]).toEqual([1, ["templates/app"]]);
  expect(faults.sort()).toEqual([
    ".agents/skills/away unreadable",
    ".agents/skills/circle unreadable",
    ...["away", "dangling", "env", "git", "hidden\uFFFD", "huge", "latin", "pipe"].map(
      (name) => `.claude/agents/${name}.md unreadable`,
    ),
    ".claude/settings.local.json hook-script",
    ".claude/settings.local.json personal-file",
    ".mcp.json secret",
    "AGENTS.md broken-import",
    "AGENTS.md broken-import",
    "docs/style.md broken-import",
  ]);
  expect(files.filter(({ kind }) => kind === "skill")).toMatchObject([
    { path: ".agents/skills/deploy/SKILL.md", aliases: [".claude/skills/deploy/SKILL.md"] },
  ]);
  expect(files.filter(({ kind }) => kind === "context")).toMatchObject([{ path: "AGENTS.md", aliases: ["CLAUDE.md"] }]);
  expect(file(".claude/agents/好 #1.md")).toMatchObject({ name: "good", agent: { loads: true, tools: null } });
  expect(file("docs/style.md")).toMatchObject({ kind: "import", weight: { claude: 13, codex: 0 } });
  expect(file(".env")).toMatchObject({ obstacle: { kind: "withheld" } });
  expect(file(".claude/hooks/check.sh")).toMatchObject({
    description: "Checks the work.",
    usedBy: [{ kind: "settings" }],
  });
  expect((await machine.cli(["harness", "status", "--fail-on", "error"])).code).toBe(0);
});

test("a folder that is no repository is scanned too, and an empty one says where the scan looked", async ({
  machine,
}) => {
  expect(await machine.cli(["harness", "status"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(".claude/"),
  });
  unpack(
    { ".claude/agents/a\u001b[2J.md": {}, ".claude/agents/b.md": { content: "---\nname: \u001b[2J\n---" } },
    machine.home,
  );
  const { code, stdout } = await machine.cli(["harness", "status"], { cwd: machine.home });
  expect([code, stdout.includes("\u001b")]).toEqual([1, false]);
  expect(stdout).toContain("error  .claude/agents/b.md:1");
});

test("managed files are told apart by the installer and by history, and VCM's records are read", async ({
  machine,
}) => {
  const CODER = ".claude/agents/coder.md";
  const REVIEWER = ".claude/agents/reviewer.md";
  const SKILL = ".claude/skills/vcm-long-running-validation/SKILL.md";
  unpack(vcmLike("0.5.0", "The old rule."), machine.repository);
  commitAll(machine, "Install VCM");
  machine.write(CODER, machine.read(CODER).replace("Wait", "Hurry"));
  commitAll(machine, "Edit a block");
  machine.write(REVIEWER, machine.read(REVIEWER).replace("<!-- VCM:END -->", ""));
  machine.write("CLAUDE.md", `Our own words.\n${machine.read("CLAUDE.md")}`.replaceAll("\n", "\r\n"));
  rmSync(join(machine.repository, SKILL));
  chmodSync(join(machine.repository, ".ai/tools/watch-job"), 0o644);

  const task = join(machine.repository, ".claude/worktrees/add-cart");
  machine.git("worktree", "add", "-b", "feature/add-cart", task);
  const record = (role: string, pid: number) => ({
    record: { role, status: "running", pid, harnessRevision: 1, cwd: "/private" },
  });
  machine.write(
    `${task}/.ai/vcm/sessions/add-cart.json`,
    JSON.stringify({ roles: { coder: record("coder", process.pid), reviewer: {} } }),
  );
  machine.write(".ai/vcm/harness-engineer/session.json", JSON.stringify(record("harness-engineer", 2 ** 30)));
  machine.write(".ai/vcm/harness/revision.json", '{"revision": 2}');
  const data = join(machine.home, ".vcm");
  machine.write(
    `${data}/projects/${digestOfText(machine.repository).slice(0, 16)}/tasks/add-cart.json`,
    '{"title": "Add a cart"}',
  );
  machine.write(
    `${data}/settings.json`,
    JSON.stringify({ preferences: { launchTemplate: { roles: { coder: { model: "opus" } } } } }),
  );

  const paths = ["CLAUDE.md", ".gitignore", CODER, REVIEWER, SKILL];
  const alone = await statusOn(machine);
  expect(paths.map((path) => alone.file(path).status)).toEqual([
    "unknown",
    "unknown",
    "edited",
    "malformed",
    "missing",
  ]);
  const PATH = installVcm(machine, "0.6.0", vcmLike("0.6.0", "The new rule."));
  const { file, faults, fixed, vcm, stdout } = await statusOn(machine, { PATH, TMPDIR: machine.home });
  expect(paths.map((path) => file(path).status)).toEqual(["outdated", "current", "edited", "malformed", "missing"]);
  expect(readdirSync(machine.home)).toEqual([".vcm"]);
  expect(fixed).toEqual({ installer: "vcm", version: "0.5.0", available: "0.6.0", status: "malformed" });
  expect(faults).toContain(".ai/tools/watch-job not-executable");
  expect(file(CODER).agent).toMatchObject({ role: "core", model: { value: "opus", source: "vcm" } });
  expect(vcm).toMatchObject({
    revision: 2,
    tasks: [{ slug: "add-cart", title: "Add a cart" }],
    sessions: [
      { role: "coder", isAlive: true },
      { role: "harness-engineer", isAlive: false },
    ],
  });
  expect(stdout).not.toContain("/private");
});
