// Scanning a harness, reading its status, and following a saved file into a browser.
import { expect } from "@playwright/test";
import { agentFile, studioOf } from "../../e2e/support/harness";
import type { Row } from "../support/bench";
import { machineWith, SAVED } from "../support/harness";
import { medianOf, medianTime, untilPainted } from "../support/measure";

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
