import { chmodSync, existsSync, lstatSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { changesOn } from "../../support/changes";
import { eventually } from "../../support/eventually";
import { agentFile, commitAll, studioOf } from "../../support/harness";
import type { Machine } from "../../support/machine";
import { refusalOf } from "../../support/team";

const RULES = "# Shop\n\nFirst rule.\n\nSecond rule.\n\nThird rule.\n";
const mcp = (command: string) =>
  `${JSON.stringify({ mcpServers: { db: { command, env: { note: "correct horse swordfish" } } } }, null, 2)}\n`;
const commitsIn = (machine: Machine, ...args: string[]) => Number(machine.git(...args, "rev-list", "--count", "HEAD"));
const snapshotOf = (machine: Machine) =>
  [["rev-parse", "HEAD"], ["status", "--porcelain", "-uall"], ["diff"], ["diff", "--cached"]].map((args) =>
    machine.git(...args),
  );

function setHook(machine: Machine, name: string, script: string) {
  machine.write(`.git/hooks/${name}`, `#!/bin/sh\n${script}\n`);
  chmodSync(join(machine.repository, ".git/hooks", name), 0o755);
}

test("every kind of change is committed alone, once, with styles, links and secrets kept", async ({
  team,
  machine,
}) => {
  const at = (path: string) => join(machine.repository, path);
  machine.write("AGENTS.md", "\uFEFF# Shop\r\n\r\nBe brief.\r\n");
  symlinkSync("AGENTS.md", at("CLAUDE.md"));
  machine.write(".mcp.json", mcp("db"));
  chmodSync(at(".mcp.json"), 0o600);
  machine.write(".claude/agents/old.md", agentFile("tester"));
  machine.write(".claude/skills/gone/SKILL.md", agentFile("gone"));
  machine.write(".claude/hooks/check.sh", "echo checked\n");
  machine.write(".gitignore", "private.md\n");
  machine.write("src/app.ts", "one\n");
  commitAll(machine, "Add the harness");
  const { connect, propose, approve, apply, approveAndApply } = changesOn(machine, team);
  await connect();
  machine.write("src/app.ts", "staged\n");
  machine.write("src/new.ts", "staged\n");
  machine.git("add", "src");
  machine.write("src/app.ts", "unstaged\n");
  machine.write("notes.txt", "untracked\n");
  const [, ...otherWork] = snapshotOf(machine);

  const files = {
    "CLAUDE.md": "# Shop\n\nBe brief.\nRun the tests.\n",
    ".mcp.json": mcp("db2"),
    ".claude/rules/стиль [1].md": "Use tabs.",
    ".claude/rules/private.md": "Ignored by git.\n",
  };
  const summary = `Why.\n# ${"-".repeat(24)} >8 ${"-".repeat(24)}\n\nApproved-by: Nobody`;
  const review = await propose("Tidy the harness", files, [
    ...["--delete", ".claude/skills/gone/SKILL.md", "--mode", ".claude/hooks/check.sh=755"],
    ...["--rename", ".claude/agents/old.md=.claude/agents/tester.md", "--summary", summary],
  ]);
  const { api } = team.owner;
  expect(JSON.stringify(await api.changeSet.content.query({ id: review.id }))).not.toContain("swordfish");
  expect((await refusalOf(apply(review))).message).toMatch(/Only an approved/);
  await approve(review);
  expect(commitsIn(machine)).toBe(2);
  expect(await refusalOf(apply({ ...review, digest: "0".repeat(64) }))).toMatchObject({ code: "CONFLICT" });
  expect(await refusalOf(team.agent.api.changeSet.apply.mutate(review))).toMatchObject({ code: "FORBIDDEN" });

  const results = await Promise.all([apply(review), apply(review)]);
  const commit = machine.git("rev-parse", "HEAD").trim();
  for (const result of [...results, await apply(review)])
    expect(result).toMatchObject({ state: "applied", commit, ignored: [".claude/rules/private.md"] });
  expect(await team.owner.api.review.get.query(review)).toMatchObject({ state: "approved", delivered: true });
  expect(commitsIn(machine)).toBe(3);
  expect(snapshotOf(machine).slice(1)).toEqual(otherWork);
  expect(machine.git("-c", "core.quotePath=false", "show", "--format=", "--name-status").trim().split("\n")).toEqual([
    "R100\t.claude/agents/old.md\t.claude/agents/tester.md",
    "M\t.claude/hooks/check.sh",
    "A\t.claude/rules/стиль [1].md",
    "D\t.claude/skills/gone/SKILL.md",
    "M\t.mcp.json",
    "M\tAGENTS.md",
  ]);
  expect(machine.git("log", "-1", "--format=%s%n%(trailers)").trim().split("\n")).toEqual([
    "Tidy the harness",
    `Countersign-Review: ${review.id}`,
    `Countersign-Digest: ${review.digest}`,
    `Approved-by: ${team.owner.name} <${team.owner.email}>`,
    `Applied-by: ${team.owner.name} <${team.owner.email}>`,
  ]);
  expect(machine.read("AGENTS.md")).toBe("\uFEFF# Shop\r\n\r\nBe brief.\r\nRun the tests.\r\n");
  expect(lstatSync(at("CLAUDE.md")).isSymbolicLink()).toBe(true);
  expect([machine.read(".mcp.json"), statSync(at(".mcp.json")).mode & 0o777]).toEqual([mcp("db2"), 0o600]);
  expect(machine.git("ls-tree", "HEAD", ".claude/hooks/check.sh")).toMatch(/^100755/);
  expect(existsSync(at(".claude/skills/gone"))).toBe(false);
  expect((await studioOf(team).scanOf(machine.repository)).file(".claude/agents/tester.md").uncommitted).toBe(null);
  expect((await refusalOf(api.changeSet.discard.mutate(review))).message).toMatch(/Revert it instead/);

  const revert = await api.changeSet.revert.mutate({ id: review.id });
  expect(await api.changeSet.revert.mutate({ id: review.id })).toEqual(revert);
  expect(await approveAndApply(revert)).toMatchObject({ state: "applied" });
  expect(machine.git("diff", "HEAD~2", "HEAD")).toBe("");
  expect(snapshotOf(machine).slice(1)).toEqual(otherWork);

  const exposing = await propose("Rename a key", { ".mcp.json": mcp("db").replace('"env"', '"x"') });
  expect(await approveAndApply(exposing)).toMatchObject({
    state: "failed",
    message: expect.stringMatching(/no longer masked/),
  });
});

test("a person's edits to the same files stay uncommitted, or nothing is written", async ({ team, machine }) => {
  const [old, renamed, gone] = [".claude/rules/old.md", ".claude/rules/new.md", ".claude/rules/gone.md"];
  for (const path of ["CLAUDE.md", old, gone]) machine.write(path, RULES);
  machine.write(".mcp.json", mcp("db"));
  commitAll(machine, "Add the harness");
  const { connect, propose, approveAndApply } = changesOn(machine, team);
  await connect();
  const staged = RULES.replace("First", "Staged");
  const unstaged = `${staged}\nUnstaged rule.\n`;
  machine.write("CLAUDE.md", staged);
  machine.git("add", "CLAUDE.md");
  for (const path of ["CLAUDE.md", old, gone, "AGENTS.md"]) machine.write(path, unstaged);
  chmodSync(join(machine.repository, old), 0o755);
  machine.write(".mcp.json", mcp("edited-in-place"));

  const approved = (text: string) => text.replace("Second", "Approved");
  const before = snapshotOf(machine);
  for (const [edit, message] of [
    [{ path: "CLAUDE.md", content: unstaged.replace("Unstaged", "Reworded") }, /uncommitted edits that conflict/],
    [{ path: gone, content: null }, /uncommitted edits that conflict/],
    [{ path: "AGENTS.md", content: approved(unstaged) }, /never been committed/],
  ] as const) {
    const bases = [{ path: edit.path, real: edit.path, file: { text: unstaged, executable: false } }];
    const review = await team.agent.api.changeSet.propose.mutate({ title: edit.path, files: [edit], bases });
    expect(await approveAndApply(review)).toMatchObject({ state: "failed", message: expect.stringMatching(message) });
    expect(snapshotOf(machine)).toEqual(before);
  }

  const files = { "CLAUDE.md": approved(unstaged), ".mcp.json": mcp("edited-in-place") };
  const review = await propose("Reword a rule", files, ["--rename", `${old}=${renamed}`]);
  expect(await approveAndApply(review)).toMatchObject({ state: "applied" });
  const versionsOf = (path: string) => [
    ...["HEAD", ""].map((place) => machine.git("show", `${place}:${path}`)),
    machine.read(path),
  ];
  expect(versionsOf("CLAUDE.md")).toEqual([RULES, staged, unstaged].map(approved));
  expect(versionsOf(renamed)).toEqual([RULES, RULES, unstaged]);
  expect(versionsOf(".mcp.json")).toEqual(Array(3).fill(files[".mcp.json"]));
  expect(machine.git("ls-tree", "HEAD", old, renamed)).toMatch(/^100644 .*new\.md\n$/);
});

test("a failing hook, a kill and a lost reply leave all or nothing", async ({ team, machine }) => {
  machine.write("CLAUDE.md", RULES);
  commitAll(machine, "Add the harness");
  const { connect, propose, approve, apply, killConnector, startConnector, applied } = changesOn(machine, team);
  await connect();
  const files = { "CLAUDE.md": `${RULES}More.\n`, ".claude/skills/new/SKILL.md": agentFile("new") };
  const review = await propose("Add a skill", files);
  await approve(review);
  const before = snapshotOf(machine);

  for (const [script, message] of [
    ["echo 'Lint failed'; exit 1", /pre-commit hook failed.*\nLint failed/],
    ["echo Formatted >> CLAUDE.md", /rewrote an approved file/],
    ["git rm -q --cached README.md", /staged something other/],
  ] as const) {
    setHook(machine, "pre-commit", script);
    expect(await apply(review)).toMatchObject({ state: "failed", message: expect.stringMatching(message) });
    expect(snapshotOf(machine)).toEqual(before);
    expect(existsSync(join(machine.repository, ".claude/skills"))).toBe(false);
  }

  // Each hook says that it has been reached, and holds on until the test lets it go.
  const reached = join(machine.folder, "reached");
  async function killIn(hook: string) {
    await eventually(() => expect(existsSync(reached)).toBe(true));
    await killConnector();
    rmSync(join(machine.repository, ".git/hooks", hook));
    rmSync(reached);
    startConnector();
  }
  const hold = `touch '${reached}'; while [ -e '${reached}' ]; do sleep 0.05; done`;
  setHook(machine, "pre-commit", hold);
  setHook(machine, "reference-transaction", `[ "$1" = committed ] || exit 0; ${hold}`);
  apply(review).catch(() => {});
  await eventually(() => expect(existsSync(reached)).toBe(true));
  expect((await refusalOf(team.owner.api.changeSet.discard.mutate(review))).message).toMatch(/being applied/);
  await killIn("pre-commit");
  // This time the branch has moved, and neither the connector's own record nor the server knows.
  await killIn("reference-transaction");
  expect((await applied(review)).commit).toBe(machine.git("rev-parse", "HEAD").trim());
  expect(commitsIn(machine)).toBe(3);
  expect(machine.git("status", "--porcelain")).toBe("");
  expect(machine.read("CLAUDE.md")).toBe(files["CLAUDE.md"]);

  const [queued, dropped] = [
    await propose("Queued", { "AGENTS.md": RULES }),
    await propose("Dropped", { "docs/TESTING.md": RULES }),
  ];
  await killConnector();
  for (const each of [dropped, queued]) {
    await approve(each);
    expect(await apply(each)).toMatchObject({ state: "queued" });
  }
  await team.owner.api.changeSet.discard.mutate(dropped);
  startConnector();
  await applied(queued);
  expect([commitsIn(machine), existsSync(join(machine.repository, "docs"))]).toEqual([4, false]);
});

test("a changed base is merged into a new version or shown as a conflict, here and in other worktrees", async ({
  team,
  machine,
  desk,
}) => {
  machine.write("CLAUDE.md", RULES);
  commitAll(machine, "Add the harness");
  const [same, diverged] = [machine.addWorktree("same"), machine.addWorktree("diverged")];
  const { connect, propose, approveAndApply, apply } = changesOn(machine, team);
  await connect();
  const { api } = team.owner;
  const reworded = (rule: string, text = RULES) => ({ "CLAUDE.md": text.replace(rule, `Better ${rule}`) });
  const [first, third, rival] = [
    await propose("First", reworded("First")),
    await propose("Third", reworded("Third")),
    await propose("Rival", { "CLAUDE.md": RULES.replace("First", "Other") }),
  ];
  await approveAndApply(first);

  const merged = await approveAndApply(third);
  expect(merged.state).toBe("merged");
  expect(await desk.get(third.id)).toMatchObject({ state: "pending", digest: merged.digest });
  expect(await refusalOf(apply(third))).toMatchObject({ code: "CONFLICT" });
  expect(machine.read("CLAUDE.md")).toBe(reworded("First")["CLAUDE.md"]);
  await approveAndApply({ id: third.id, digest: merged.digest });
  expect(machine.read("CLAUDE.md")).toBe(reworded("Third", reworded("First")["CLAUDE.md"])["CLAUDE.md"]);

  expect(await approveAndApply(rival)).toMatchObject({
    state: "conflict",
    conflicts: [
      { path: "CLAUDE.md", clashes: [{ line: 3, current: "Better First rule.\n", proposed: "Other rule.\n" }] },
    ],
  });
  expect(commitsIn(machine)).toBe(4);

  machine.write(join(diverged, "CLAUDE.md"), `${RULES}\nOwn rule.\n`);
  machine.git("-C", diverged, "commit", "-am", "Own");
  const lacking = await api.changeSet.lacking.query({ id: first.id });
  const bring = (branch: string) =>
    api.changeSet.bring.mutate({ id: first.id, branch, worktreeId: lacking.find((each) => each.branch === branch).id });
  expect(lacking.map(({ branch }) => branch).sort()).toEqual(["diverged", "same"]);
  expect((await bring("same")).commit).toBe(machine.git("-C", same, "rev-parse", "HEAD").trim());
  await bring("same");
  expect([commitsIn(machine, "-C", same), machine.read(join(same, "CLAUDE.md"))]).toEqual([
    3,
    reworded("First")["CLAUDE.md"],
  ]);
  expect(await desk.get((await bring("diverged")).reviewId)).toMatchObject({
    state: "pending",
    target: { branch: "diverged" },
  });
  expect(await api.changeSet.lacking.query({ id: first.id })).toMatchObject([{ branch: "diverged" }]);
});

test("the member who paired a checkout says who applies there, and the connector checks for itself", async ({
  team,
  machine,
}) => {
  machine.write("CLAUDE.md", RULES);
  commitAll(machine, "Add the harness");
  const { connect, approve, apply, approveAndApply } = changesOn(machine, team);
  await connect();
  const teammate = await team.addMember();
  const [{ id }] = await studioOf(team).checkouts();
  const propose = (path: string, content: string, more = {}) =>
    team.agent.api.changeSet.propose.mutate({ title: path, files: [{ path, content }], ...more });
  const [prose, hook] = [await propose("AGENTS.md", RULES), await propose(".claude/hooks/a.sh", "#!/bin/sh\n")];
  for (const review of [prose, hook]) await approve(review);

  expect((await refusalOf(apply(prose, teammate))).message).toMatch(/Teammates may not/);
  const allow = { id, teammatesMayApply: true };
  expect(await refusalOf(teammate.api.checkout.setAccess.mutate(allow))).toMatchObject({ code: "FORBIDDEN" });
  await team.owner.api.checkout.setAccess.mutate(allow);
  expect(await apply(prose, teammate)).toMatchObject({ state: "applied" });
  expect((await refusalOf(apply(hook, teammate))).message).toMatch(/runs or is permitted/);

  const failure = (message: RegExp) => ({ state: "failed", message: expect.stringMatching(message) });
  machine.git("switch", "-c", "other");
  expect(await apply(hook)).toMatchObject(failure(/for main, but the worktree is on other/));
  machine.git("switch", "main");
  symlinkSync(machine.home, join(machine.repository, ".claude/hooks"));
  expect(await apply(hook)).toMatchObject(failure(/link/));
  expect(existsSync(join(machine.home, "a.sh"))).toBe(false);

  const skill = ".claude/skills/ship/SKILL.md";
  const claimed = await propose(skill, agentFile("ship"));
  const entries = [{ path: skill, ownership: "whole-file" }];
  machine.write(".ai/vcm-harness-manifest.json", JSON.stringify({ harnessVersion: "0.6.0", entries }));
  expect(await approveAndApply(claimed)).toMatchObject(failure(/belongs to VCM as a whole/));

  // The server cannot see that a proposer has named a folder outside the checkout.
  const target = { machine: (await studioOf(team).checkouts())[0].machine, repository: "shop", branch: "main" };
  const elsewhere = { root: machine.repository, target: { ...target, worktree: machine.home } };
  const bases = [{ path: "CLAUDE.md", real: "CLAUDE.md", file: null }];
  expect(await approveAndApply(await propose("CLAUDE.md", RULES, { ...elsewhere, bases }))).toMatchObject(
    failure(/not part of this checkout/),
  );

  const staged = await propose("CLAUDE.md", "New.\n", { target: { ...target, worktree: machine.repository } });
  machine.write("CLAUDE.md", "Only in the index.\n");
  machine.git("add", "CLAUDE.md");
  machine.write("CLAUDE.md", RULES);
  expect(await approveAndApply(staged)).toMatchObject(failure(/staged edits that conflict/));
});
