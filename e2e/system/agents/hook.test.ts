// The installed hook under failure, driven by a stand-in for Claude Code.
import { once } from "node:events";
import { expect } from "vitest";
import { test } from "../../support/agent-fixtures";
import { eventually } from "../../support/eventually";
import { type Machine, planCall } from "../../support/machine";
import { mcpOverStdio } from "../../support/mcp";
import { presentPlan } from "../../support/model";

type Session = ReturnType<Machine["session"]>;

const present = (session: Session, plan: string, event = "PermissionRequest") => session.fire(event, planCall(plan));
const decisionOf = async ({ reply }) => (await reply).hookSpecificOutput.decision;
const denialOf = async ({ reply }) => {
  const { permissionDecision, permissionDecisionReason } = (await reply).hookSpecificOutput;
  expect(permissionDecision).toBe("deny");
  return permissionDecisionReason;
};

test("ten agents in ten worktrees, and two that share one, each get their own answer", async ({
  team,
  desk,
  machine,
}) => {
  await machine.connect(team.agent);
  const worktrees = Array.from({ length: 10 }, (_, index) => machine.addWorktree(`branch-${index}`));
  const hooks = [...worktrees, worktrees[0]].map((cwd, index) => present(machine.session(cwd), `# Plan ${index}`));
  const reviews = await Promise.all(hooks.map((_, index) => desk.waiting(`Plan ${index}`)));
  expect(new Set(reviews.map(({ target }) => target.branch)).size).toBe(10);

  for (const [index, review] of [...reviews.entries()].reverse()) {
    const decision = (["approved", "change_requested", "rejected"] as const)[index % 3];
    await desk.decide(review, decision, { note: `Words for ${index}.` });
    const instruction = decision === "rejected" ? "Stop: " : "Revise the plan";
    expect(await decisionOf(hooks[index])).toEqual(
      decision === "approved"
        ? { behavior: "allow", updatedInput: { plan: `# Plan ${index}` } }
        : {
            behavior: "deny",
            message: expect.stringMatching(new RegExp(`${instruction}.*Words for ${index}\\.$`, "s")),
          },
    );
    expect((await desk.get(review.id)).delivery).toMatchObject({ mode: null });
  }
});

test("a wait survives kill -9 of the server, and a plan sent meanwhile is refused with the reason", async ({
  server,
  team,
  desk,
  machine,
}) => {
  await machine.connect(team.agent);
  const hook = present(machine.session(), "# Survive");
  const review = await desk.waiting("Survive");
  expect(Date.parse(review.waiter.deadline) - Date.parse(review.openedAt)).toBeGreaterThan(23 * 3_600_000);

  const mcp = await mcpOverStdio(machine.folder, team.agent.env);

  await server.kill("SIGKILL");
  const hasty = mcp.say("submit_plan", { markdown: "# Hasty", waitSeconds: 0 });
  const patient = mcp.say("wait_for_decision", { id: review.id });
  const refused = await denialOf(present(machine.session(), "# Meanwhile", "PreToolUse"));
  expect(refused).toContain(`not approved. The Countersign server at ${server.url} cannot be reached`);
  expect(await hasty).toMatch(/cannot be reached.*do not start the work/);
  // The decision is made before the hook is back.
  hook.child.kill("SIGSTOP");
  await server.start();

  expect(await desk.list()).toMatchObject([{ id: review.id, state: "pending", digest: review.digest }]);
  expect(hook.child.exitCode).toBeNull();
  await desk.decide(review, "approved");
  hook.child.kill("SIGCONT");
  expect(await decisionOf(hook)).toMatchObject({ behavior: "allow" });
  expect(await desk.list()).toMatchObject([{ id: review.id, delivered: true }]);
  expect(await patient).toContain("approved the plan");
});

test("a revoked token ends the wait without an approval, and leaves questions to the terminal", async ({
  team,
  desk,
  machine,
}) => {
  await machine.connect(team.agent);
  const session = machine.session();
  const hook = present(session, "# Revoked");
  const review = await desk.waiting("Revoked");
  await team.owner.api.token.revoke.mutate({ id: team.agent.id });

  expect(await decisionOf(hook)).toEqual({ behavior: "deny", message: expect.stringContaining("It was revoked") });
  expect(await denialOf(present(session, "# Again", "PreToolUse"))).toContain("It was revoked");
  expect((await desk.get(review.id)).state).toBe("pending");
  const question = { tool_name: "AskUserQuestion", tool_input: { questions: [{ question: "Which?" }] } };
  expect(await session.fire("PermissionRequest", question).reply).toEqual({});
});

test("a decision made after the agent left waits for its return", async ({ team, desk, machine }) => {
  await machine.connect(team.agent);
  const claude = await machine.claude({ mode: "plan", script: presentPlan("# Killed") });
  const turn = claude.ask("Plan.");
  const unread = present(machine.session(), "# Unread");
  const reviews = await Promise.all(["Killed", "Unread"].map(desk.waiting));
  claude.crash();
  await expect(turn).rejects.toThrow("claude exited");
  await eventually(async () => expect((await desk.get(reviews[0].id)).waiter).toBeNull());
  unread.reply.catch(() => {});
  unread.child.stdout.destroy();
  const exited = once(unread.child, "exit");
  for (const review of reviews) await desk.decide(review, "approved");
  await exited;
  expect((await desk.list()).map(({ delivered }) => delivered)).toEqual([false, false]);

  expect(await decisionOf(present(machine.session(), "# Killed"))).toMatchObject({ behavior: "allow" });
  expect((await desk.get(reviews[0].id)).delivered).toBe(true);
});

test("later activity closes only the dialogs that it shows were answered, and their hooks end", async ({
  team,
  desk,
  machine,
}) => {
  await desk.setPolicy({ permissionPrompts: true });
  await machine.connect(team.agent);
  const session = machine.session();
  const plan = present(session, "# Main");
  const prompt = session.fire("PermissionRequest", {
    agent_id: "helper",
    tool_name: "Bash",
    tool_input: { command: "make" },
  });
  const [ofPlan, ofPrompt] = await Promise.all(["Main", "Bash: make"].map(desk.waiting));

  await session.fire("Stop").reply;
  expect(await decisionOf(plan)).toEqual({ behavior: "deny", message: expect.stringContaining("in the terminal") });
  expect(await desk.get(ofPlan.id)).toMatchObject({ state: "withdrawn", versions: [{ votes: [] }] });
  expect((await desk.get(ofPlan.id)).withdrawal.reason).toBe("answered_in_terminal");
  expect((await desk.get(ofPrompt.id)).state).toBe("pending");

  await session.fire("SessionEnd").reply;
  expect(await prompt.reply).toEqual({});
  expect((await desk.get(ofPrompt.id)).withdrawal.reason).toBe("session_ended");
});

test("a text that slips in after the approval, an empty plan and a huge one are all turned down", async ({
  team,
  desk,
  machine,
}) => {
  await machine.connect(team.agent);
  const session = machine.session();
  const hook = present(session, "# Read");
  await desk.decide(await desk.waiting("Read"), "approved", { note: "Go \u001b[2Jahead." });
  await hook.reply;
  const leaveWith = (plan: string) =>
    session.fire("PostToolUse", { tool_name: "ExitPlanMode", tool_response: { plan } });
  expect((await leaveWith("# Read").reply).systemMessage).toMatch(/approved the plan.*Go ahead\./s);
  expect(await leaveWith("# Unread").reply).toMatchObject({
    continue: false,
    stopReason: expect.stringContaining("does not cover"),
  });

  expect(await denialOf(present(session, " \n", "PreToolUse"))).toContain("There is no plan");
  expect(await denialOf(present(session, "x".repeat(2 * 1024 * 1024 + 1), "PreToolUse"))).toContain("limit of 2 MB");
});
