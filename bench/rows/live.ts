// A change made through the API, until it is painted in a second browser.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { freePort, startServer } from "../../e2e/support/server";
import { timeBacklog } from "../support/backlog";
import type { Bench, Row } from "../support/bench";
import { inBulk, planOf, words } from "../support/inputs";
import { timeRenames } from "../support/measure";

async function ours(bench: Bench, items: number) {
  const { server, team } = await bench.startTeam();
  const { submit } = team.agent.api.plan;
  const { taskId } = await submit.mutate({ markdown: "# Item 1" });
  await inBulk(items - 1, () => submit.mutate({ markdown: planOf(words(5), 300) }));
  const page = await bench.newPage(server.url, team.owner);
  await page.goto("/");
  await page.getByText("Item 1").waitFor();
  const time = await timeRenames(page, (title) => submit.mutate({ markdown: `# ${title}`, taskId }));
  await server.kill();
  return time;
}

async function floor(bench: Bench) {
  // The product makes the database, so that both write to the same kind.
  const product = await startServer();
  bench.afterwards(product.stop);
  await product.kill("SIGTERM");
  const env = { ...product.env, PORT: `${await freePort()}`, FOLDER: join(product.dataDir, "database") };
  const child = spawn(process.execPath, ["--import=tsx", "bench/support/floor-server.mjs"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  bench.afterwards(() => child.kill("SIGKILL"));
  await once(child.stdout, "data");
  const url = `http://127.0.0.1:${env.PORT}`;
  const page = await bench.newPage(url);
  await page.goto("/");
  return timeRenames(page, (body) => fetch(url, { method: "POST", body }));
}

export default (async (bench) => {
  const least = await floor(bench);
  for (const [items, timesFaster] of [
    [10, 5],
    [1_000, 15],
  ]) {
    const [value, backlog] = [await ours(bench, items), (await timeBacklog(bench, items)).rename];
    const name = `A change is painted in a second browser, ${items.toLocaleString("en")} items`;
    bench.report({ name, value, note: `the floor is ${least.toFixed(1)} ms` });
    bench.report({
      name: `… as fast as Backlog.md at ${items.toLocaleString("en")}`,
      value: backlog / value,
      unit: "times",
      atLeast: timesFaster,
      note: `${Math.round(backlog)} ms`,
    });
  }
}) satisfies Row;
