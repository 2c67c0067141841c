// Scanning a harness, reading its status, and following a saved file into a browser.
import { expect } from "@playwright/test";
import { agentFile, commitAll, studioOf } from "../../e2e/support/harness";
import { createMachine } from "../../e2e/support/machine";
import type { Bench, Row } from "../support/bench";
import { planOf, words } from "../support/inputs";
import { medianOf, medianTime, untilPainted } from "../support/measure";

const SAVED = ".claude/agents/a-first.md";
/** A third each, at the median sizes of public harnesses. */
const KINDS = [
  { bytes: 7_000, path: (name: string) => `.claude/agents/${name}.md` },
  { bytes: 7_000, path: (name: string) => `.claude/skills/${name}/SKILL.md` },
  { bytes: 2_500, path: (name: string) => `.claude/commands/${name}.md` },
];

function machineWith(bench: Bench, files: number) {
  const machine = createMachine();
  bench.afterwards(machine.remove);
  const bodies = KINDS.map(({ bytes }) => Array.from({ length: 20 }, () => planOf(words(3), bytes)));
  machine.write("CLAUDE.md", planOf("Shop", 4_000));
  machine.write(SAVED, agentFile("a-first"));
  for (let index = 2; index < files; index++) {
    const body = `${bodies[index % 3][index % 20]}\n${words(5)}`;
    machine.write(KINDS[index % 3].path(`item-${index}`), agentFile(`item-${index}`, body, "model: sonnet\n"));
  }
  commitAll(machine, "Add the harness");
  return machine;
}

export default (async (bench) => {
  for (const files of [40, 2_000]) {
    const size = `${files.toLocaleString("en")} files`;
    const machine = machineWith(bench, files);
    const scan = await medianTime(() => machine.cli(["harness", "status", "--json"]), { samples: 5, warmUps: 1 });
    bench.report({ name: `Harness: full scan of ${size}`, value: scan, atMost: 1_500, note: "the whole process" });

    const { server, team } = await bench.startTeam();
    await machine.connect(team.agent);
    const scanned = () => studioOf(team).scanOf(machine.repository);
    await expect(scanned).toPass({ timeout: 60_000 });
    const { id: worktreeId } = await scanned();
    const least = await medianTime(() => team.owner.api.account.me.query(), { warmUps: 20 });
    const status = await medianTime(() => team.owner.api.harness.get.query({ worktreeId }), { warmUps: 20 });
    bench.report({
      name: `Harness: status by API, ${size}`,
      value: status,
      atMost: 15,
      note: `account.me takes ${least.toFixed(1)} ms`,
    });

    const search = await medianTime(() => team.owner.api.harness.search.query({ worktreeId, query: "absent words" }), {
      samples: 5,
    });
    bench.report({ name: `Harness: search, ${size}`, value: search });

    const page = await bench.newPage(server.url, team.owner);
    await page.goto(`/projects/${team.projectId}/harness/file?path=${SAVED}`);
    await page.getByText("Review the change.").waitFor();
    const save = (index: number) =>
      untilPainted(page, `Saved ${index}.`, () => machine.write(SAVED, agentFile("a-first", `Saved ${index}.`)));
    const painted = await medianOf(save, { samples: 11, restMs: 700 });
    bench.report({ name: `Harness: a saved file is painted, ${size}`, value: painted, atMost: 200 });
    await machine.cli(["disconnect"]);
    await server.kill();
  }
}) satisfies Row;
