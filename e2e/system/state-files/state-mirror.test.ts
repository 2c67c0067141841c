import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { checkState } from "../../../src/lib/state-files/devflow/check";
import { taskFileOf } from "../../../src/lib/state-files/devflow/format";
import { appended } from "../../../src/lib/state-files/devflow/history";
import type { State } from "../../../src/lib/state-files/devflow/schema";
import { taskGateDecisionOf } from "../../../src/lib/state-files/devflow/task-gate";
import { withDecision } from "../../../src/lib/state-files/devflow/write-back";
import { parseStateText } from "../../../src/lib/state-files/text";
import { yamlOf } from "../../../src/lib/state-files/yaml";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { eventually } from "../../support/eventually";
import type { Machine } from "../../support/machine";
import { AGENT_STATE, itemOf, jsonText, moved, TOKEN, taskAtGate } from "../../support/state";
import { decideFor } from "../../support/tasks";
import { refusalOf, type Team } from "../../support/team";

function mirrorOf(machine: Machine, { owner: { api }, projectId }: Team) {
  return {
    save: (state: State, heading = "") => machine.write(taskFileOf(state.taskId), heading + yamlOf(state)),
    saved: (name: string) => parseStateText(machine.read(taskFileOf(name))) as State,
    /** The task, once it is as expected. */
    task: (name: string, expected: object) =>
      eventually(async () => {
        const { items } = await api.task.list.query({ projectId, search: name });
        expect(items).toHaveLength(1);
        const task = await api.task.get.query({ id: items[0].id });
        expect(task).toMatchObject(expected);
        return task;
      }),
  };
}

const WAITING = { status: "awaiting_approval", file: "sound", review: { version: 1 } };
const noted = (state: State): State => ({
  ...state,
  ...appended(state, [{ at: "2027-01-02T00:00:00Z", type: "context.updated", refs: [{ kind: "git", ref: "main" }] }]),
});

test("Dev Flow files are mirrored, and each decision goes back into its file", async ({ team, desk, machine }) => {
  const { save, saved, task } = mirrorOf(machine, team);
  const cart = taskAtGate("cart");
  save(cart, "# Kept by Dev Flow\n");
  await machine.connect(team.agent);
  const { id, review } = await task("cart", WAITING);
  expect(await desk.list("pending")).toMatchObject([{ kind: "contract", title: "Add the cart" }]);
  expect((await refusalOf(team.owner.api.task.block.mutate({ id, reason: "No" }))).message).toMatch("mirrors");

  // Neither a half-written file nor more history disturbs the review.
  machine.write(taskFileOf("cart"), yamlOf(cart).slice(0, 2_000));
  expect((await task("cart", { ...WAITING, file: "invalid" })).taskFile.faults).not.toEqual([]);
  save(noted(cart), "# Kept by Dev Flow\n");
  await task("cart", { ...WAITING, review });

  await decideFor(team, id, "approved");
  await task("cart", { status: "executing", writeBack: "written", approval: { review } });
  expect(await desk.get(review.id)).toMatchObject({ state: "approved", delivered: true });
  expect([checkState(saved("cart")), saved("cart").planApproval.actor]).toEqual([[], "user"]);
  expect(machine.read(taskFileOf("cart"))).toBe(`# Kept by Dev Flow\n${yamlOf(saved("cart"))}`);
  save(moved(saved("cart"), "assuring"));
  await task("cart", { status: "assuring", approval: { review } });

  const { block, move, resume } = team.owner.api.task;
  expect((await refusalOf(block.mutate({ id, reason: `Try ${TOKEN}` }))).message).toMatch("credential");
  await block.mutate({ id, reason: "The shop is closed" });
  await task("cart", { status: "blocked", reason: "The shop is closed", writeBack: "written", approval: { review } });
  expect([checkState(saved("cart")), saved("cart").resumeTo]).toEqual([[], "assuring"]);
  expect((await refusalOf(resume.mutate({ id }))).message).toMatch("mirrors");
  await move.mutate({ id, to: "failed" });
  await task("cart", { status: "failed", writeBack: "written", legalMoves: [] });
  expect(saved("cart").history.at(-1)).toMatchObject({ terminalSource: "blocked", terminalResumeTo: "assuring" });

  const { sections, route } = await team.owner.api.task.outline.query({ id });
  expect(sections[0]).toEqual({ title: "Goals", lines: [{ label: "objective", text: "Add the cart" }], omitted: 0 });
  expect(route.slice(-4)).toEqual(["executing", "assuring", "blocked", "failed"]);
  expect(sections.at(-1).lines[0].text).toMatch("blocked → failed");

  // The agent takes no lock, and saves an older copy.
  save(cart);
  expect((await task("cart", { ...WAITING, writeBack: "lost", approval: null })).review).not.toEqual(review);
  const again = await decideFor(team, id, "change_requested");
  await task("cart", { status: "planning", writeBack: "written" });
  expect(saved("cart").history.at(-1)).toMatchObject({
    gateDecision: { instructionRef: `review:${again.id}#version=1` },
  });

  machine.write(taskFileOf("search"), jsonText(taskAtGate("search")));
  await decideFor(team, (await task("search", WAITING)).id, "rejected");
  await task("search", { status: "cancelled", writeBack: "written" });
  expect(JSON.parse(machine.read(taskFileOf("search"))).status).toBe("cancelled");

  const other = taskAtGate("wishlist");
  save(other);
  await task("wishlist", WAITING);
  rmSync(dirname(join(machine.repository, taskFileOf("wishlist"))), { recursive: true });
  await task("wishlist", { file: "gone", review: null, archival: { reason: "removed" } });
  save(withDecision(other, taskGateDecisionOf(other, "approved", "2027-01-02T00:00:00.000Z", "")));
  await task("wishlist", { status: "executing", archival: null, approval: { review: null } });
  expect(await desk.list("pending")).toEqual([]);
});

test("a decision waits for the connector, and is written only if the task has not moved", async ({
  team,
  desk,
  machine,
}) => {
  const { save, saved, task } = mirrorOf(machine, team);
  for (const name of ["cart", "search"]) save(taskAtGate(name));
  machine.write(taskFileOf("stranger"), yamlOf(taskAtGate("cart")));
  machine.git("add", ".");
  machine.git("commit", "-m", "Add tasks");
  const worktree = machine.addWorktree("work");
  await machine.connect(team.agent);
  const [cart, search] = [await task("cart", WAITING), await task("search", WAITING)];
  await task("stranger", { status: "new", file: "invalid", taskFile: { faults: [{}, { pointer: "/taskId" }] } });

  await machine.stopConnector();
  for (const { id } of [cart, search]) await decideFor(team, id, "approved");
  await task("cart", { writeBack: "due" });
  const changed = yamlOf(noted(taskAtGate("search", "make check")));
  machine.write(join(worktree, taskFileOf("search")), changed);
  await machine.connect(team.agent);

  await task("cart", { writeBack: "written" });
  expect(saved("cart").status).toBe("executing");
  await task("search", { ...WAITING, writeBack: "overtaken", approval: null, target: { branch: "work" } });
  expect([machine.read(join(worktree, taskFileOf("search"))), saved("search").status]).toEqual([
    changed,
    "awaiting_approval",
  ]);
  expect(await desk.get(search.review.id)).toMatchObject({ delivered: false });
});

test("a workbench is shown live, and keeps its last good board", async ({ team, machine }) => {
  const shown = (expected: object) =>
    eventually(async () =>
      expect(await team.owner.api.workbench.get.query({ projectId: team.projectId })).toMatchObject(expected),
    );
  await machine.connect(team.agent);
  machine.write("task_board.json", jsonText([itemOf(1)]));
  machine.write("agent_state.json", jsonText(AGENT_STATE));
  await shown({ chosen: { agent_state: { shown: { activeId: "T-001" } } } });
  await machine.cli(["state", "update", "--task", "T-001", "status=in_progress"]);
  const board = { items: [{ id: "T-001", status: "in_progress" }] };
  await shown({ chosen: { task_board: { shown: board, faults: [] } } });
  machine.write("task_board.json", jsonText([itemOf(1, { goal: `Use ${TOKEN}` })]));
  await shown({ chosen: { task_board: { shown: board, faults: [{ pointer: "/0/goal" }] } } });
  for (const file of ["task_board.json", "agent_state.json"]) rmSync(join(machine.repository, file));
  await shown({ worktreeIds: [], chosen: null });
});
