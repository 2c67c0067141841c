// Starting on existing data, and resting.
import { setTimeout as sleep } from "node:timers/promises";
import type { Row } from "../support/bench";
import { inBulk, planOf, words } from "../support/inputs";
import { medianOf, residentMb, timed } from "../support/measure";

const REST_MS = 45_000;

export default (async (bench) => {
  const onPostgres = Boolean(process.env.TEST_DATABASE_URL);
  const { server, team } = await bench.startTeam();
  await inBulk(200, () => team.agent.api.plan.submit.mutate({ markdown: planOf(words(5), 2_000) }));
  const start = await medianOf(
    async () => {
      await server.kill("SIGTERM");
      return timed(() => server.start().then(() => fetch(`${server.url}/healthz`)));
    },
    { samples: 5, warmUps: 1 },
  );
  bench.report({ name: "Start until ready", value: start, atMost: onPostgres ? 600 : 1_000 });

  const page = await bench.newPage(server.url, team.owner);
  await page.goto("/", { waitUntil: "networkidle" });
  let requests = 0;
  page.on("request", () => requests++);
  async function rest() {
    await sleep(REST_MS);
    bench.report({
      name: "Idle memory, resident",
      value: residentMb(server.pid()),
      unit: "MB",
      atMost: onPostgres ? 150 : 400,
    });
    bench.report({ name: `Requests from an idle tab in ${REST_MS / 1000} s`, value: requests, unit: "", atMost: 0 });
  }
  return { resting: rest() };
}) satisfies Row;
