// What the real Claude Code sends along with a plan.
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { callTool } from "../../support/engineer";
import { presentPlan } from "../../support/model";

const KEY = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;
const linesOf = ({ request }) =>
  request.entries.map(({ question, text }) => [question, text].filter(Boolean).join(" "));

test("a plan carries its prompt and the answers on the way, but no earlier prompt, and joins its task", async ({
  team: { agent, owner, projectId },
  desk,
  machine,
}) => {
  const task = await owner.api.task.create.mutate({ projectId, title: "Greet people" });
  await machine.connect(agent, "--yes");
  const options = ["Welsh", "Irish"].map((label) => ({ label, description: label }));
  const questions = [{ question: "Which language?", header: "Language", multiSelect: false, options }];
  const script = [
    "It is a shop. Is there anything else that I can help with?",
    "I have read the code.\n\nShould it be formal?",
    { tool: "AskUserQuestion", input: { questions } },
    ...presentPlan("# Greet"),
  ];
  const claude = await machine.claude({ mode: "plan", script });
  await claude.ask("Between us, what is this?");
  await claude.ask(`Do #1 with ${KEY}`);
  const turn = claude.ask("Very.");
  await desk.decide(await desk.waiting("Which language?"), "approved", { answers: { "Which language?": "Welsh" } });

  const plan = await desk.waiting("Greet");
  expect(linesOf(plan)).toEqual([
    expect.stringMatching(/^Do #1 with (?!ghp_aB3d)/),
    "Should it be formal? Very.",
    "Which language? Welsh",
  ]);
  expect(plan.taskId).toBe(task.id);
  await desk.decide(plan, "approved");
  await turn;
});

test("so does a plan from MCP, from a command or from above the repository, unless that is private", async ({
  team: { agent, owner, projectId },
  desk,
  machine,
}) => {
  await machine.connect(agent, "--yes");
  writeFileSync(join(machine.repository, "PLAN.md"), "# By command");
  const script = [
    callTool("submit_plan", { markdown: "# By tool", waitSeconds: 0 }),
    "Sent.",
    {
      tool: "Bash",
      input: { command: `"${process.execPath}" "${join(process.cwd(), "bin/countersign.js")}" plan submit PLAN.md` },
    },
    "Sent.",
  ];
  // Such a run exits before its turn's end is recorded.
  const earlier = await machine.print("Between us, what am I paid?", ["Enough."]);
  const claude = await machine.claude({
    mode: "default",
    script,
    args: ["--resume", earlier, "--allowedTools", "Bash"],
  });
  await claude.ask("Use the tool.");
  await claude.ask("Use the command.");
  const plans = await Promise.all((await desk.list()).map(({ id }) => desk.get(id)));
  expect(Object.fromEntries(plans.map((plan) => [plan.title, linesOf(plan)]))).toEqual({
    "By tool": ["Use the tool."],
    "By command": ["Use the command."],
  });

  async function planFromAbove(title: string, prompt: string) {
    const markdown = `# ${title}\n\nChange \`${machine.repository}/src\`.`;
    const above = await machine.claude({
      cwd: dirname(machine.repository),
      mode: "plan",
      script: presentPlan(markdown),
    });
    const turn = above.ask(prompt);
    const plan = await desk.waiting(title);
    await desk.decide(plan, "rejected");
    await turn;
    return plan;
  }
  expect(linesOf(await planFromAbove("Above", "Tidy the shop."))).toEqual(["Tidy the shop."]);
  await machine.connect(agent, "--private");
  const { id } = await owner.api.task.create.mutate({ projectId, title: "Quiet work" });
  expect(await planFromAbove("Quiet", `Do task ${id} quietly.`)).toMatchObject({
    taskId: id,
    request: { entries: [], gap: "private" },
  });
});
