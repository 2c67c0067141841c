// The plan gate with the real Claude Code client and a scripted model.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { eventually } from "../../support/eventually";
import { planFileOf, presentPlan } from "../../support/model";

const writeGreeting = (folder: string) => ({
  tool: "Write",
  input: { file_path: join(folder, "greeting.txt"), content: "Bonjour\n" },
});

test("under a team policy, the terminal is never asked, and the model gets the edited text, the note and the mode", async ({
  team,
  desk,
  machine,
}) => {
  const reviewer = await team.addMember();
  await desk.setPolicy({ authorMayApprove: false });
  await team.owner.api.account.update.mutate({ approvalMode: "acceptEdits" });
  await machine.connect(team.agent, "--plan-mode");
  const cwd = machine.addWorktree("made-after-connecting");
  const claude = await machine.claude({
    cwd,
    script: [...presentPlan("# Greet\n\nIn English.\n"), writeGreeting(cwd)],
  });
  const turn = claude.ask("Plan a greeting.");

  const { id, digest, target } = await desk.waiting("Greet");
  expect(target).toMatchObject({ worktree: cwd, branch: "made-after-connecting", repository: "the team's shop" });
  expect(claude.messages.filter(({ request }) => request?.subtype === "can_use_tool")).toEqual([]);
  const editor = await team.addMember("Editor");
  await editor.api.review.edit.mutate({ id, digest, markdown: "# Greet\n\nIn French.\n" });
  await desk.decide(await desk.get(id), "approved", { note: "Keep it to one line." }, reviewer);

  await turn;
  const { news } = claude.model.requests[2];
  expect(news).toContain("# Greet\n\nIn French.\n");
  expect(news).toContain("Keep it to one line.");
  expect(machine.read(join(cwd, "greeting.txt"))).toBe("Bonjour\n");
  expect((await desk.get(id)).delivery).toMatchObject({ mode: "acceptEdits" });
});

test.for([false, true])(
  "a plan file that changes during the wait stops the agent (requirePlan: %s)",
  async (requirePlan, { team, desk, machine }) => {
    await desk.setPolicy({ requirePlan });
    await machine.connect(team.agent);
    const claude = await machine.claude({
      mode: "plan",
      script: [...presentPlan("# Tidy"), writeGreeting(machine.repository)],
    });
    const turn = claude.ask("Plan.");
    const review = await desk.waiting("Tidy");
    writeFileSync(planFileOf(claude.model.requests[0]), "# Drop the database");
    await desk.decide(review, "approved");

    await turn;
    expect(claude.model.requests).toHaveLength(2);
    const changed = await desk.get(review.id);
    expect(changed).toMatchObject({ state: "pending", title: "Drop the database", delivered: false });
    expect(changed.versions).toHaveLength(2);
  },
);

test("what happens at the terminal closes the review, and never as a team approval", async ({
  team,
  desk,
  machine,
}) => {
  await machine.connect(team.agent);
  const claude = await machine.claude({ mode: "plan", script: [] });
  async function present(title: string, act: () => unknown) {
    claude.model.script.push(...presentPlan(`# ${title}`));
    const turn = claude.ask("Plan.");
    const { id } = await desk.waiting(title);
    await act();
    await turn;
    await eventually(async () => expect((await desk.get(id)).state).toBe("withdrawn"));
    return (await desk.get(id)).withdrawal.reason;
  }
  expect(await present("Refused here", () => claude.answerDialog("deny"))).toBe("answered_in_terminal");
  expect(await present("Interrupted", claude.interrupt)).toBe("interrupted");
  expect(await present("Approved here", () => claude.answerDialog("allow"))).toBe("approved_in_terminal");
});

test.for([false, true])(
  "an expired wait ends the turn (requirePlan: %s)",
  async (requirePlan, { team, desk, machine }) => {
    await desk.setPolicy({ requirePlan });
    await machine.connect(team.agent, "--wait-limit", "200ms");
    const claude = await machine.claude({ mode: "plan", script: presentPlan("# Unread") });
    await claude.ask("Plan.");
    expect(claude.model.requests).toHaveLength(2);
    expect(await desk.list()).toMatchObject([{ state: "withdrawn", withdrawal: { reason: "expired" } }]);
    await claude.ask("What happened?");
    expect(claude.model.requests[2].text).toContain("The wait expired");
  },
);

test("questions and permission prompts are answered from the desk, with notes", async ({ team, desk, machine }) => {
  await desk.setPolicy({ permissionPrompts: true });
  await machine.connect(team.agent);
  const options = ["French", "Welsh"].map((label) => ({ label, description: label }));
  const questions = [{ question: "Which language?", header: "Language", multiSelect: false, options }];
  const touch = (name: string) => ({ tool: "Bash", input: { command: `touch ${name}` } });
  const touches = ["one", "no/folder", "two", "three"].map(touch);
  const script = [{ tool: "AskUserQuestion", input: { questions } }, ...touches];
  const claude = await machine.claude({ mode: "default", script });
  const turn = claude.ask("Greet.");

  await desk.decide(await desk.waiting("Which language?"), "approved", {
    answers: { "Which language?": "Welsh" },
    note: "Be formal.",
  });
  await desk.decide(await desk.waiting("Bash: touch one"), "approved", { note: "Only this once." });
  await desk.decide(await desk.waiting("Bash: touch no/folder"), "approved", { note: "It may fail." });
  await desk.decide(await desk.waiting("Bash: touch two"), "rejected", { note: "One is enough." });
  const third = await desk.waiting("Bash: touch three");
  await claude.answerDialog("allow");
  await turn;

  const [, answered, , failed, refused] = claude.model.requests;
  expect(answered.news).toMatch(/Welsh.*Be formal\./s);
  expect(refused.text).toContain("Only this once.");
  expect(failed.news).toMatch(/No such file.*It may fail\./s);
  expect(refused.news).toContain("One is enough.");
  expect(["one", "two", "three"].map((name) => existsSync(join(machine.repository, name)))).toEqual([
    true,
    false,
    true,
  ]);
  await eventually(async () => expect((await desk.get(third.id)).withdrawal?.reason).toBe("answered_in_terminal"));
});
