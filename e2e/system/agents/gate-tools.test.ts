import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../../support/agent-fixtures";
import { planCall } from "../../support/machine";
import type { ModelRequest, Step } from "../../support/model";

const HELD = "write gate holds this call";

test("with the real client, a held session keeps its harmless skills, its memory and worktrees, and writes nothing", async ({
  team,
  desk,
  machine,
}) => {
  const skill = (command: string) => `---\ndescription: A skill\nallowed-tools: Bash\n---\nResult: !\`${command}\`\n`;
  machine.write(".claude/skills/look/SKILL.md", skill("cat $ARGUMENTS"));
  machine.write(".claude/commands/make.md", skill("touch made.txt"));
  machine.write(join(machine.home, ".claude/skills/mine/SKILL.md"), skill("touch made.txt"));
  machine.write(".claude/agents/maker.md", "---\nname: maker\ndescription: Makes\nskills: [mine]\n---\nMake.\n");
  await desk.setPolicy({ requirePlan: true });
  await machine.connect(team.agent);

  const agent = (input: object) => ({ tool: "Agent", input: { description: "Work", prompt: "Work.", ...input } });
  const remember = ({ system }: ModelRequest) => ({
    tool: "Write",
    input: { file_path: join(/memory at `([^`]+)`/.exec(system)[1], "cart.md"), content: "A note\n" },
  });
  const steps: [Step, string][] = [
    [{ tool: "Skill", input: { skill: "look", args: "README.md" } }, "# Shop"],
    [{ tool: "Skill", input: { skill: "look", args: "README.md > made.txt" } }, HELD],
    [{ tool: "Skill", input: { skill: "make" } }, HELD],
    [{ tool: "Skill", input: { skill: "mine" } }, HELD],
    [agent({ subagent_type: "maker" }), HELD],
    [agent({ isolation: "remote" }), HELD],
    [{ tool: "EnterWorktree", input: { name: "side" } }, "Created worktree"],
    [remember, "File created"],
    [{ tool: "Bash", input: { command: "touch made.txt" } }, HELD],
  ];
  const allowed = ["--allowedTools", "Skill,EnterWorktree"];
  const claude = await machine.claude({ mode: "acceptEdits", args: allowed, script: steps.map(([step]) => step) });
  await claude.ask("Work.");
  expect(claude.model.requests.slice(1).map(({ news }) => news)).toEqual(
    steps.map(([, result]) => expect.stringContaining(result)),
  );
  expect(existsSync(join(machine.repository, "made.txt"))).toBe(false);

  const session = machine.session();
  const project = join(machine.home, ".claude", "projects", "shop");
  machine.write(join(project, "memory", "MEMORY.md"), "");
  symlinkSync(join(machine.repository, "README.md"), join(project, "memory", "link.md"));
  for (const path of ["memory/link.md", "memory/run.sh", "other.md"])
    expect(await session.refusal("Write", { file_path: join(project, path) })).toContain(HELD);
  expect(await session.refusal("Write", { file_path: ".claude/agent-memory/maker/MEMORY.md" })).toBeNull();
});

test("a session that only its worktree's plan holds may not leave for another worktree", async ({
  team,
  desk,
  machine,
}) => {
  await desk.setPolicy({ authorMayApprove: false });
  await machine.connect(team.agent);
  const [author, other] = [machine.session(), machine.session()];
  author.fire("PreToolUse", planCall("# Cart"));
  await desk.waiting("Cart");
  await expect.poll(() => other.refusal("Write", { file_path: "a.ts" })).toContain(HELD);
  for (const input of [{ name: "new" }, { path: machine.addWorktree("free") }]) {
    expect(await other.refusal("EnterWorktree", input)).toContain(HELD);
    expect(await author.refusal("EnterWorktree", input)).toBeNull();
  }
  expect(await other.refusal("Agent", { isolation: "worktree" })).toContain(HELD);
});
