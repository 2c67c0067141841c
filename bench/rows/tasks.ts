// Listing and searching tasks by API, and replaying their log.
import type { Row } from "../support/bench";
import { words } from "../support/inputs";
import { medianTime, timed } from "../support/measure";
import { seedTasks } from "../support/seed";

export default (async (bench) => {
  const { server, team } = await bench.startTeam();
  const { task } = team.agent.api;
  let seeded = 0;
  for (const [count, toList, toSearch] of [
    [1_000, 15, 15],
    [100_000, 40, 100],
  ]) {
    await seedTasks(server, team, count - seeded);
    seeded = count;
    const size = `${count.toLocaleString("en")} tasks`;
    bench.report({
      name: `Tasks: the first list after a start, ${size}`,
      value: await timed(() => task.list.query({})),
      atMost: toList,
    });
    bench.report({
      name: `Tasks: the first search after a start, ${size}`,
      value: await timed(() => task.list.query({ search: "item" })),
      atMost: toSearch,
    });
    const searches = words(30).split(" ");
    const queries = {
      list: () => task.list.query({}),
      search: (index: number) => task.list.query({ search: searches[index] }),
      "list in order of title": () => task.list.query({ order: "title" }),
      board: () => task.board.query({}),
    };
    for (const [name, query] of Object.entries(queries)) {
      const atMost = name === "search" ? toSearch : toList;
      bench.report({ name: `Tasks: ${name} by API, ${size}`, value: await medianTime(query), atMost });
    }
    bench.report({
      name: `Tasks: metrics by API, ${size}, all from today`,
      value: await medianTime(() => task.metrics.query({}), { samples: 3, warmUps: 0 }),
    });
  }

  let events = 0;
  const time = await timed(async () => {
    const verified = JSON.parse((await server.operate("verify", "--json")).stdout);
    if (!verified.ok) throw new Error(verified.problems.join("\n"));
    events = verified.events;
  });
  const note = `${events.toLocaleString("en")} events, whole command`;
  bench.report({
    name: "Tasks: replay and verify",
    value: (events / time) * 1000,
    unit: "events/s",
    atLeast: 50_000,
    note,
  });
}) satisfies Row;
