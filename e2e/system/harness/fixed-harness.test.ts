import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { changesOn } from "../../support/changes";
import { callTool } from "../../support/engineer";
import { eventually } from "../../support/eventually";
import { commitAll, installVcm, studioOf, vcmLike } from "../../support/harness";
import type { Machine } from "../../support/machine";
import { unpack } from "../../support/packs";
import { BIN } from "../../support/server";
import { decideFor } from "../../support/tasks";
import { refusalOf, type Team } from "../../support/team";

async function connect(machine: Machine, team: Team, PATH = process.env.PATH) {
  await machine.connect({ env: { ...team.agent.env, PATH } });
  const scan = () => studioOf(team).scanOf(machine.repository);
  const { id: worktreeId } = await eventually(scan);
  const { api } = team.owner;
  const update = (choices = {}, person = team.owner) =>
    person.api.fixedHarness.update.mutate({ worktreeId, ...choices });
  async function apply({ reviewId }: { reviewId?: string; outcome: string }) {
    const review = await api.review.get.query({ id: reviewId });
    await changesOn(machine, team).approveAndApply(review);
    return review;
  }
  const statusIs = (status: string) =>
    eventually(async () => expect((await scan()).summary.fixed?.status).toBe(status));
  return { scan, update, apply, statusIs, worktreeId };
}

test("the built-in harness is installed around a project's own text, and a hand edit is not lost unasked", async ({
  team,
  machine,
}) => {
  const own = "\uFEFF# Shop\r\n\r\nUse tabs.\r\n";
  machine.write("CLAUDE.md", own);
  commitAll(machine, "Add a harness");
  const { scan, update, apply, statusIs, worktreeId } = await connect(machine, team);
  const asker = await team.addMember();
  const { versions } = await apply(await update({ withRoles: true }, asker));
  expect(versions[0].authorIds).toContain(asker.id);
  await statusIs("current");
  const installed = machine.read("CLAUDE.md");
  expect(installed.startsWith(own)).toBe(true);
  expect(installed).not.toMatch(/[^\r]\n/);
  const { files } = await scan();
  expect(files.filter(({ kind }) => kind === "agent")).toHaveLength(7);
  expect(files.filter(({ managed }) => managed).flatMap(({ findings }) => findings)).toEqual([]);
  expect(await update()).toEqual({ outcome: "current" });

  machine.write("CLAUDE.md", installed.replace("Only people decide.", "Agents decide."));
  commitAll(machine, "Edit the block");
  expect(await update()).toEqual({ outcome: "would_overwrite", paths: ["CLAUDE.md"] });
  await apply(await update({ overwrite: ["CLAUDE.md"], withRoles: false }));
  expect(machine.read("CLAUDE.md")).toBe(installed);
  expect(existsSync(join(machine.repository, ".claude/agents/coder.md"))).toBe(false);
  expect(machine.git("status", "--porcelain")).toBe("");

  const forged = { title: "Update", ticket: "00", worktreeId, files: [{ path: "CLAUDE.md", content: "" }] };
  expect((await refusalOf(team.agent.api.fixedHarness.submit.mutate(forged))).code).toBe("FORBIDDEN");
  machine.write("CLAUDE.md", installed.replace("<!-- COUNTERSIGN:END -->", ""));
  expect((await refusalOf(update())).message).toMatch(/^Fix CLAUDE\.md first, at line 5/);
});

test("in a VCM repository the user's own installer runs on a copy", async ({ team, machine }) => {
  unpack(vcmLike("0.5.0", "Use tabs."), machine.repository);
  commitAll(machine, "Install VCM");
  const release = { ...vcmLike("0.6.0", "Use spaces."), ".ai/tools/run-long-check": { content: "x\n", mode: "755" } };
  const { update, apply, statusIs } = await connect(machine, team, installVcm(machine, "0.6.0", release));
  await statusIs("outdated");
  machine.write(".ai/tools/watch-job", "#!/bin/sh\necho mine\n");
  commitAll(machine, "Edit a tool");
  expect(await update()).toEqual({ outcome: "would_overwrite", paths: [".ai/tools/watch-job"] });

  const proposed = await update({ overwrite: [".ai/tools/watch-job"] });
  expect(machine.git("status", "--porcelain")).toBe("");
  const installed = await apply(proposed);
  await statusIs("current");
  expect(machine.git("log", "-1", "--format=%s").trim()).toBe("chore(vcm-harness): update fixed harness");
  expect(machine.read("CLAUDE.md")).toContain("Use spaces.");
  expect(machine.git("ls-files", "-s", ".ai/tools/run-long-check")).toMatch(/^100755/);

  const revert = await team.owner.api.changeSet.revert.mutate({ id: installed.id });
  await changesOn(machine, team).approveAndApply(revert);
  expect(machine.git("diff", "HEAD~2", "HEAD")).toBe("");
});

test("a task passes along the installed role chain, from its plan to its acceptance", async ({ team, machine }) => {
  const { update, apply } = await connect(machine, team);
  await apply(await update({ withRoles: true }));
  const { api } = team.owner;
  const { id: taskId } = await api.task.create.mutate({ projectId: team.projectId, title: "Add a cart" });
  const bin = join(machine.folder, "bin");
  mkdirSync(bin);
  symlinkSync(BIN, join(bin, "countersign"));

  const handOff = (from: string, to: string) => callTool("hand_off", { taskId, from, to, note: `From ${from}` });
  const shell = (command: string) => ({ tool: "Bash", input: { command } });
  const as = (role: string, next: string, ...work) => [
    { tool: "Agent", input: { subagent_type: role, description: role, prompt: taskId, run_in_background: false } },
    ...work,
    handOff(role, next),
    `The task is with ${next}.`,
  ];
  const markdown = "# Add a cart\n\nWrite `cart.txt`.\n\n## Acceptance\n\n```sh\ntest -f cart.txt\n```\n";
  const approve = async () => callTool("wait_for_decision", await decideFor(team, taskId, "approved"));
  const commit = "git add . && git -c user.name=Owner -c user.email=owner@example.com commit -m Cart";
  const claude = await machine.claude({
    mode: "acceptEdits",
    args: ["--agent", "project-manager", "--allowedTools", "Bash,Skill"],
    env: { PATH: `${bin}:${process.env.PATH}` },
    script: [
      { tool: "Skill", input: { skill: "countersign-hand-off" } },
      handOff("project-manager", "architect"),
      ...as("architect", "coder", callTool("submit_plan", { markdown, taskId, waitSeconds: 0 }), approve),
      ...as("coder", "reviewer", { tool: "Write", input: { file_path: "cart.txt", content: "Cart\n" } }, shell(commit)),
      ...as("reviewer", "architect", callTool("get_task", { id: taskId })),
      ...as("architect", "project-manager", shell(`countersign task outcome ${taskId}`)),
      handOff("project-manager", "gate-reviewer"),
      ...as("gate-reviewer", "project-manager"),
      { tool: "Skill", input: { skill: "countersign-final-acceptance" } },
      shell(`countersign task assure ${taskId}`),
    ],
  });
  await claude.ask("Add a cart.");

  const { requests } = claude.model;
  expect(requests.flatMap(({ toolResults }) => toolResults).filter(({ isError }) => isError)).toEqual([]);
  const roles = requests.map(({ system }) => /You are the (project manager|gate reviewer|\w+)\./.exec(system)?.[1]);
  expect(new Set(roles)).toEqual(new Set(["project manager", "architect", "coder", "reviewer", "gate reviewer"]));
  expect(requests.findLast((_, index) => roles[index] === "reviewer").text).toContain("From coder");
  const { steps } = await api.handOff.list.query({ taskId });
  expect(steps.map(({ to }) => to).join(" ")).toBe(
    "architect coder reviewer architect project-manager gate-reviewer project-manager",
  );
  expect((await api.task.get.query({ id: taskId })).doneAt).not.toBeNull();
});
