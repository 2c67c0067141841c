// One connector for many checkouts: its memory, and one checkout's write gate while another is scanned.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "../../e2e/support/eventually";
import { createMachine } from "../../e2e/support/machine";
import type { Row } from "../support/bench";
import { words } from "../support/inputs";
import { now, percentile } from "../support/measure";

const REPOSITORIES = 20;

export default (async (bench) => {
  const { team } = await bench.startTeam();
  const { owner, agent, projectId } = team;
  await owner.api.project.setPolicy.mutate({ projectId, requirePlan: true });
  const machine = createMachine();
  bench.afterwards(machine.remove);
  function writeSkills(repository: string, count: number) {
    for (let index = 0; index < count; index++) {
      const text = `---\nname: skill-${index}\ndescription: ${words(12)}\n---\n\n${words(400)}\n`;
      machine.write(join(repository, `.claude/skills/skill-${index}/SKILL.md`), text);
    }
  }

  const repositories = Array.from({ length: REPOSITORIES }, (_, index) => machine.addRepository(`service-${index}`));
  const connects: number[] = [];
  for (const cwd of repositories) {
    writeSkills(cwd, 30);
    const start = now();
    await machine.cli(["connect"], { cwd, env: agent.env });
    connects.push(now() - start);
  }
  bench.report({ name: "`connect` in a further repository", value: percentile(connects.slice(1), 0.5) });
  await eventually(async () => {
    const checkouts = await owner.api.checkout.list.query({ projectId });
    return checkouts.filter(({ online, worktrees }) => online && worktrees.length > 0).length === REPOSITORIES;
  });
  await sleep(15_000);
  const kilobytes = execFileSync("ps", ["-o", "rss=", "-p", `${machine.connectorPid()}`], { encoding: "utf8" });
  bench.report({
    name: `The connector's memory, ${REPOSITORIES} repositories`,
    value: Number(kilobytes) / 1024,
    unit: "MB",
    atMost: 200,
    note: "30 skills in each",
  });

  writeSkills(repositories[0], 2_000);
  const session = machine.session(repositories[1]);
  const waits: number[] = [];
  for (const until = now() + 4_000; now() < until; await sleep(10)) {
    const start = now();
    await session.refusal("Bash", { command: "git status" });
    waits.push(now() - start);
  }
  bench.report({
    name: "The write gate's longest answer while another repository's 2,000 files are scanned",
    value: Math.max(...waits),
    atMost: 150,
  });
}) satisfies Row;
