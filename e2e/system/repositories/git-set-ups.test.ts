import { chmodSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, vi } from "vitest";
import { condaFolder } from "../../../scripts/test-tools.mjs";
import { testOnSharedServer } from "../../support/agent-fixtures";
import { changesOn } from "../../support/changes";
import { eventually } from "../../support/eventually";
import { commitAll, statusOn, studioOf } from "../../support/harness";
import { createMachine, type Machine } from "../../support/machine";

const test = testOnSharedServer;
const RULES = "# Shop\n\nFirst rule.\n\nSecond rule.\n\nThird rule.\n";

/** A test whose machine has another release of git. */
const testWith = (name: string) =>
  test.extend<{ machine: Machine }>({
    machine: async ({ team: _, skip }, use) => {
      const folder = condaFolder(name);
      skip(!folder, `It needs micromamba, to install ${name}.`);
      vi.stubEnv("PATH", folder + delimiter + process.env.PATH);
      const machine = createMachine();
      vi.unstubAllEnvs();
      await use(machine);
      await machine.remove();
    },
  });

function setHook(machine: Machine, name: string, script: string) {
  machine.write(`.git/hooks/${name}`, `#!/bin/sh\n${script}\n`);
  chmodSync(join(machine.repository, ".git/hooks", name), 0o755);
}

testWith("new-git")("reftables, SHA-256 and hooks in git's configuration", async ({ team, machine }) => {
  rmSync(join(machine.repository, ".git"), { recursive: true });
  machine.git("init", "--initial-branch=main", "--ref-format=reftable", "--object-format=sha256");
  machine.write("AGENTS.md", RULES);
  commitAll(machine, "Start");
  const linked = machine.addWorktree("linked");
  const { connect, propose, approve, apply } = changesOn(machine, team);
  await connect();
  const review = await propose("Add a rule", { "AGENTS.md": `${RULES}More.\n` });
  await approve(review);
  const failure = async () => (await apply(review)).message;

  machine.git("switch", "-c", "other");
  expect(await failure()).toMatch(/This is for main, but the worktree is on other/);
  machine.git("switch", "main");
  machine.git("update-ref", "CHERRY_PICK_HEAD", "HEAD");
  expect(await failure()).toMatch(/A cherry-pick is in progress/);
  machine.git("cherry-pick", "--quit");
  machine.git("config", "hook.lint.event", "pre-commit");
  machine.git("config", "hook.lint.command", "echo Lint failed; false");
  expect(await failure()).toMatch(/pre-commit hook failed.*\nLint failed/);
  machine.git("config", "hook.lint.command", "true");
  expect(await apply(review)).toMatchObject({ state: "applied", commit: machine.git("rev-parse", "main").trim() });
  expect(machine.git("show", "main:AGENTS.md")).toContain("More.");

  await eventually(() => studioOf(team).scanOf(linked));
  machine.git("-C", linked, "switch", "-c", "renamed");
  await expect.poll(async () => (await studioOf(team).worktreeAt(linked)).branch).toBe("renamed");
});

testWith("old-git")("git 2.34 runs the hooks", async ({ team, machine }) => {
  const { connect, propose, approve, apply } = changesOn(machine, team);
  await connect();
  const review = await propose("Add rules", { "AGENTS.md": RULES });
  await approve(review);
  setHook(machine, "pre-commit", "git diff --cached --name-only; exit 1");
  expect((await apply(review)).message).toMatch(/pre-commit hook failed.*\nAGENTS.md$/);
  setHook(machine, "pre-commit", "true");
  setHook(machine, "commit-msg", 'echo "Checked-by: hook" >> "$1"');
  expect(await apply(review)).toMatchObject({ state: "applied" });
  expect(machine.git("log", "-1")).toContain("Checked-by: hook");
});

test("a sparse checkout and private edits stay as they are", async ({ team, machine }) => {
  for (const path of ["AGENTS.md", "CLAUDE.md", "far/AGENTS.md"]) machine.write(path, RULES);
  commitAll(machine, "Add the harness");
  machine.git("sparse-checkout", "set", "--cone", "--sparse-index", "near");
  machine.git("config", "sparse.expectFilesOutsideOfPatterns", "true");
  machine.git("update-index", "--skip-worktree", "AGENTS.md");
  machine.git("update-index", "--assume-unchanged", "CLAUDE.md");
  for (const path of ["AGENTS.md", "CLAUDE.md"]) machine.write(path, `${RULES}Private.\n`);
  const flags = machine.git("ls-files", "-v");
  setHook(machine, "pre-commit", "git diff --name-status --exit-code");
  const { connect, propose, approveAndApply } = changesOn(machine, team);
  await connect();

  const changed = RULES.replace("First", "Main");
  const review = await propose("Reword", { "AGENTS.md": `${changed}Private.\n`, "CLAUDE.md": `${changed}Private.\n` });
  expect(await approveAndApply(review)).toMatchObject({ state: "applied" });
  expect(machine.git("show", "HEAD:AGENTS.md", "HEAD:CLAUDE.md", "HEAD:far/AGENTS.md")).toBe(changed + changed + RULES);
  expect([machine.git("ls-files", "-v"), machine.git("status", "--porcelain")]).toEqual([flags, ""]);
  const outside = await approveAndApply(await propose("Far", { "far/AGENTS.md": changed }));
  expect(outside.message).toMatch(/left out of this worktree/);
});

test("where git ignores the disk's modes, its index says what is executable", async ({ team, machine }) => {
  const [rule, tool, added] = ["AGENTS.md", ".claude/hooks/check.sh", ".claude/rules/new.md"];
  machine.git("config", "core.fileMode", "false");
  machine.write(rule, RULES);
  machine.write(tool, "echo checked\n");
  commitAll(machine, "Add the harness");
  chmodSync(join(machine.repository, rule), 0o755);
  const { connect, propose, approveAndApply } = changesOn(machine, team);
  const scan = await connect();
  expect([scan.file(rule).executable, scan.file(tool).executable]).toEqual([false, false]);

  const review = await propose("Modes", { [rule]: `${RULES}More.\n`, [added]: RULES }, ["--mode", `${tool}=755`]);
  // As on a disk where every file looks executable.
  for (const path of [rule, tool]) chmodSync(join(machine.repository, path), 0o777);
  expect(await approveAndApply(review)).toMatchObject({ state: "applied" });
  expect(machine.git("ls-tree", "HEAD", tool, added, rule).match(/^\d+/gm)).toEqual(["100755", "100644", "100644"]);
  chmodSync(join(machine.repository, tool), 0o644);
  chmodSync(join(machine.repository, added), 0o777);
  const { file } = await statusOn(machine);
  expect([tool, added, rule].map((path) => file(path).executable)).toEqual([true, false, false]);
});

test("a submodule with many worktrees connects, where git wants bare repositories named", async ({ team, machine }) => {
  machine.write("AGENTS.md", RULES);
  commitAll(machine, "Add the harness");
  machine.git("-c", "protocol.file.allow=always", "submodule", "add", machine.repository, "inner");
  machine.git("config", "--global", "safe.bareRepository", "explicit");
  const cwd = join(machine.repository, "inner");
  for (let count = 0; count < 51; count++)
    machine.git("-C", cwd, "worktree", "add", "--detach", "--no-checkout", join(machine.folder, `work-${count}`));
  expect(await machine.cli(["connect"], { env: team.agent.env, cwd })).toMatchObject({ code: 0 });

  const studio = studioOf(team);
  expect((await eventually(() => studio.scanOf(cwd))).file("AGENTS.md")).toBeDefined();
  const [{ worktrees }] = await studio.checkouts();
  expect(worktrees).toHaveLength(52);
  expect(worktrees[0]).toMatchObject({ path: cwd, branch: "main", isMain: true });
  const { propose, approveAndApply } = changesOn(machine, team);
  const applied = await approveAndApply(await propose("Add a rule", { "AGENTS.md": `${RULES}More.\n` }, [], cwd));
  expect(applied).toMatchObject({ state: "applied", commit: machine.git("-C", cwd, "rev-parse", "HEAD").trim() });
});

test("a commit hook has its own checkout's PATH, though another checkout started the connector", async ({
  team,
  machine,
}) => {
  await machine.cli(["connect"], { cwd: machine.addRepository("blog"), env: team.agent.env });
  const tools = join(machine.folder, "tools");
  machine.write(join(tools, "shop-lint"), "#!/bin/sh\n");
  chmodSync(join(tools, "shop-lint"), 0o755);
  setHook(machine, "pre-commit", "shop-lint");
  await machine.connect({ env: { ...team.agent.env, PATH: tools + delimiter + process.env.PATH } });
  await eventually(() => studioOf(team).scanOf(machine.repository));
  const { propose, approveAndApply } = changesOn(machine, team);
  expect(await approveAndApply(await propose("Add rules", { "AGENTS.md": RULES }))).toMatchObject({ state: "applied" });
});
