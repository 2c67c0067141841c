// What the hooks add to an agent's work: a plan's way to the inbox, an approval's way back, and each tool call.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createMachine } from "../../e2e/support/machine";
import type { Row } from "../support/bench";
import { inBulk, planOf, words } from "../support/inputs";
import { medianOf, medianTime, now, percentile, untilPainted, watchClicks } from "../support/measure";

export default (async (bench) => {
  const { server, team } = await bench.startTeam();
  const machine = createMachine();
  bench.afterwards(machine.remove);
  await machine.connect(team.agent);
  const [inbox, page] = [await bench.newPage(server.url, team.owner), await bench.newPage(server.url, team.owner)];
  await inbox.goto("/", { waitUntil: "networkidle" });
  const clickedAt = await watchClicks(page);

  const approvals: number[] = [];
  async function review(index: number) {
    const session = machine.session();
    const call = { tool_name: "ExitPlanMode", tool_input: { plan: planOf(`Plan ${index}.`, 5_000) } };
    let submitting: ReturnType<typeof session.fire>;
    const shown = await untilPainted(inbox, `Plan ${index}.`, () => {
      submitting = session.fire("PreToolUse", call);
    });
    const [link] = (await submitting.reply).systemMessage.match(/http\S+/);
    const exited = session.fire("PermissionRequest", call).reply.then(now);
    await page.goto(link, { waitUntil: "networkidle" });
    await page.getByRole("button", { name: "Approve", exact: true }).click();
    approvals.push((await exited) - (await clickedAt()));
    return shown;
  }
  const shown = await medianOf(review, { samples: 7, restMs: 100 });
  bench.report({
    name: "A 5 kB plan, from the hook's start until it shows in an open inbox",
    value: shown,
    atMost: 100,
  });
  bench.report({
    name: "Click on Approve until the waiting hook has exited",
    value: percentile(approvals.slice(3), 0.5),
    atMost: 75,
  });
  const ungated = machine.session();
  bench.report({
    name: "The hook on each tool call, where no checkout needs the write gate",
    value: await medianTime(() => ungated.refusal("Bash", { command: "make" }), { samples: 51, restMs: 5 }),
    atMost: 15,
  });

  await team.owner.api.project.setPolicy.mutate({ projectId: team.projectId, requirePlan: true });
  await inBulk(500, (index) =>
    team.agent.api.plan.submit.mutate({ markdown: `# ${words(3)}`, sessionId: `session-${index}` }),
  );
  for (const folder of [".codex", ".gemini"]) mkdirSync(join(machine.home, folder));
  await machine.connect(team.agent);
  const [approved, held] = [machine.session(), machine.session(machine.addWorktree("unplanned"))];
  const elsewhere = machine.session(machine.addRepository("unconnected"));
  const calls = {
    "a command in a repository that is not connected": () => elsewhere.refusal("Bash", { command: "make test" }),
    "a 20 kB write, approved": () =>
      approved.refusal("Write", { file_path: "src/cart.ts", content: "x".repeat(20_000) }),
    "a reading command, while writes are held": () => held.refusal("Bash", { command: "git log --oneline | head -5" }),
  };
  for (const [name, call] of Object.entries(calls)) {
    if (await call()) throw new Error(`The gate refused ${name}.`);
    const value = await medianTime(call, { samples: 51, restMs: 5 });
    bench.report({ name: `The write gate's answer: ${name}`, value, atMost: 15, note: "500 plans on record" });
  }

  // Copilot CLI's command is like Gemini CLI's, and OpenCode's plugin starts Codex's without the outer shell.
  const others = [
    { name: "Codex", file: ".codex/hooks.json", event: "PreToolUse", tool_name: "Bash" },
    { name: "Gemini CLI", file: ".gemini/settings.json", event: "BeforeTool", tool_name: "run_shell_command" },
  ];
  for (const { name, file, event, tool_name } of others) {
    const [{ command }] = JSON.parse(machine.read(join(machine.home, file))).hooks[event].at(-1).hooks;
    const { repository: cwd, env } = machine;
    const input = JSON.stringify({
      hook_event_name: event,
      session_id: name,
      cwd,
      tool_name,
      tool_input: { command: "git log" },
    });
    const call = async () => execFileSync("bash", ["-c", command], { cwd, env, input, encoding: "utf8" });
    if ((await call()) !== "{}") throw new Error(`The gate refused ${name}.`);
    const value = await medianTime(call, { samples: 51, restMs: 5 });
    bench.report({ name: `The write gate's answer to ${name}: a reading command`, value, atMost: 15 });
  }
}) satisfies Row;
