// What Countersign adds to the Harness Engineer's turn, to an update of the fixed harness, and to a notice.

import { hostEngineer } from "../../e2e/support/engineer";
import { eventually } from "../../e2e/support/eventually";
import type { Row } from "../support/bench";
import { machineWith } from "../support/harness";
import { medianOf, medianTime } from "../support/measure";

const FEW = { samples: 3, warmUps: 1 };

/** From `act` until the scripted model is next called. */
function untilModel({ script }, act: () => Promise<unknown>) {
  const start = performance.now();
  const called = new Promise<number>((resolve) =>
    script.push(() => {
      resolve(performance.now() - start);
      return "Done.";
    }),
  );
  return act().then(() => called);
}

export default (async (bench) => {
  for (const files of [40, 2_000]) {
    const size = `${files.toLocaleString("en")} files`;
    const machine = machineWith(bench, files);
    const { server, team } = await bench.startTeam();
    const { api } = team.owner;
    const engineer = await hostEngineer(machine, team);
    bench.afterwards(engineer.model.close);

    const turn = () => untilModel(engineer.model, () => engineer.send("Hello")).finally(() => engineer.once("ready"));
    bench.report({ name: `Engineer: a message reaches the model, ${size}`, value: await medianOf(turn, FEW) });
    const install = await medianTime(() => api.fixedHarness.update.mutate({ worktreeId: engineer.worktreeId }), FEW);
    bench.report({ name: `Fixed harness: until its change set is proposed, ${size}`, value: install });

    const agent = await machine.claude({ script: [], env: engineer.env });
    await agent.ask("Hello");
    const list = () => api.refresh.list.query({ projectId: team.projectId });
    await eventually(async () => (await list()).length > 0);
    async function notice(index: number) {
      machine.write("CLAUDE.md", `Rule ${index}.\n`);
      const { id } = await eventually(async () => (await list()).find(({ need, notice }) => need && !notice) ?? false);
      return untilModel(agent.model, () => api.refresh.notify.mutate({ id }));
    }
    bench.report({
      name: `Notify role: until an idle session's model has it, ${size}`,
      value: await medianOf(notice, FEW),
    });
    bench.report({ name: `Outdated sessions by API, ${size}`, value: await medianTime(list) });
    await machine.cli(["disconnect"]);
    await server.kill();
  }
}) satisfies Row;
