// Everyday commands and hooks as whole processes, in the large project. The first figure of each is bare Node.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { agentFile, commitAll } from "../../e2e/support/harness";
import { jsonText, taskAtGate } from "../../e2e/support/state";
import type { Row } from "../support/bench";
import { planOf, words } from "../support/inputs";
import { medianTimes } from "../support/measure";
import { smallAndLarge } from "../support/projects";

/** A word in capitals is filled in. Each may answer no, but not fail. */
const COMMANDS = [
  ...["--version", "--help", "doctor", "gate status", "check --base main", "privacy check PLAN"],
  ...["plan submit PLAN", "plan wait REVIEW", "changes propose --title Add CHANGE"],
  ...["issue draft PLAN --to example/tool", "issue list"],
  ...["task list", "task list --search item", "task show TASK", "task create Title", "task edit TASK --title Renamed"],
  ...["task assign TASK me", "task move OTHER STATUS", "task handoff TASK --to ROLE", "task outcome TASK"],
  ...["task assure TASK", "task sync", "task export TASK", "task import STATE"],
  ...["state validate STATE", "state get", "state update next_action=Read", "interview status", "interview check"],
];
const HOOKS = ["SessionStart", "UserPromptSubmit", "Stop", "SessionEnd"];

const bareNode = () => promisify(execFile)(process.execPath, ["-e", ""], { env: {} });

export default (async (bench) => {
  const [, { machine, agent, person }] = await bench.shared(smallAndLarge);
  function fileOf(name: string, text: string) {
    writeFileSync(join(machine.folder, name), text);
    return join(machine.folder, name);
  }
  const markdown = `${planOf(words(4), 5_000)}\n## Acceptance\n\n\`\`\`sh\ntrue\n\`\`\`\n`;
  const { id, digest, taskId } = await agent.plan.submit.mutate({ markdown });
  await person.review.decide.mutate({ id, digest, decision: "approved" });
  const named = {
    PLAN: fileOf("plan.md", markdown),
    STATE: fileOf("state.json", jsonText(taskAtGate())),
    CHANGE: `.claude/agents/added.md=${fileOf("added.md", agentFile("added"))}`,
    REVIEW: id,
    TASK: taskId,
    OTHER: (await agent.task.create.mutate({ title: "To move" })).id,
  };
  async function run(command: string, index = 0) {
    Object.assign(named, {
      STATUS: ["intaking", "discovering", "cancelled"][index],
      ROLE: ["gate-reviewer", "project-manager"][index % 2],
    });
    const { code, stderr } = await machine.cli(command.split(" ").map((word) => named[word] ?? word));
    if (code > 1) throw new Error(`${command}: ${stderr}`);
  }
  await run("state init --acceptance true");
  await run("interview init");
  commitAll(machine, "Add the state files");

  async function time(name: string, start: (index: number) => Promise<unknown>) {
    bench.report({
      name,
      ...(await medianTimes([bareNode, start], (each, index) => each(index), { samples: 3, warmUps: 0 })),
    });
  }
  for (const command of COMMANDS) await time(`countersign ${command}`, (index) => run(command, index));
  const session = machine.session();
  for (const event of HOOKS)
    await time(`The ${event} hooks, also those in the background`, () => session.fire(event).reply);
}) satisfies Row;
