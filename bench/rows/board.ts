// The board: how long it takes to load, and a rename until it is painted in a second browser.
import { timeBacklog } from "../support/backlog";
import type { Row } from "../support/bench";
import { timeBoardLoads, timeRenames } from "../support/measure";
import { seedTasks } from "../support/seed";

export default (async (bench) => {
  const peer = await timeBacklog(bench, 1_000);

  const { server, team } = await bench.startTeam();
  async function ours(more: number) {
    await seedTasks(server, team, more - 1);
    const { id } = await team.agent.api.task.create.mutate({ title: "Item 0 to rename" });
    const page = await bench.newPage(server.url, team.owner);
    const load = await timeBoardLoads(page, `/projects/${team.projectId}/board`);
    return { load, rename: await timeRenames(page, (title) => team.agent.api.task.edit.mutate({ id, title })) };
  }
  const small = await ours(1_000);
  const large = await ours(9_000);

  const versus = (figure: "load" | "rename", atLeast: number) => ({
    name: `… ${figure === "load" ? "loaded" : "painted"} as fast as Backlog.md`,
    value: peer[figure] / small[figure],
    unit: "times",
    atLeast,
    note: `${Math.round(peer[figure])} ms`,
  });
  bench.report({ name: "Board loaded, 1,000 tasks", value: small.load });
  bench.report(versus("load", 5));
  const note = "1.5x our time at 1,000";
  bench.report({ name: "Board loaded, 10,000 tasks", value: large.load, atMost: 1.5 * small.load, note });
  bench.report({ name: "A rename is painted on a second board, 1,000 tasks", value: small.rename });
  bench.report(versus("rename", 15));
  bench.report({ name: "A rename is painted on a second board, 10,000 tasks", value: large.rename });
}) satisfies Row;
