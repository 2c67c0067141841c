// Many sockets, waiting agents and writers at once. The load comes from this process, on the same cores.
import { Agent, request } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createTeam, listen } from "../../e2e/support/team";
import type { Row } from "../support/bench";
import { inBulk, planOf, words } from "../support/inputs";
import { now, percentile, residentMb } from "../support/measure";

const [PROJECTS, SOCKETS, WAITERS, WRITES_A_SECOND, SECONDS] = [20, 1_000, 200, 50, 10];
const agent = new Agent({ keepAlive: true });

/** Several times cheaper than `fetch`, which leaves the cores to the server. */
const post = (url: string, path: string, headers: object, input: object) =>
  new Promise((answered, failed) => {
    const options = { method: "POST", agent, headers: { ...headers, "content-type": "application/json" } };
    request(`${url}/api/trpc/${path}`, options, async (response) => {
      const { result, error } = await json(response);
      error ? failed(new Error(error.message)) : answered(result.data);
    })
      .on("error", failed)
      .end(JSON.stringify(input));
  });

export default (async (bench) => {
  const { server, team: first } = await bench.startTeam();
  const teams = [first];
  while (teams.length < PROJECTS) teams.push(await createTeam(server, { owner: first.owner }));
  const members = await Promise.all(teams.map((team) => team.addMember()));
  const call = (index: number, path: string, input: object) =>
    post(server.url, path, teams[index % PROJECTS].agent.headers, input);
  const reviews = [];
  await inBulk(WAITERS, async (index) => {
    reviews[index] = await call(index, "plan.submit", { markdown: planOf(words(5), 2_000) });
  });
  const text = words(20);
  const comment = (index: number) =>
    call(index, "comment.add", { reviewId: reviews[index % WAITERS].id, body: `${index} ${text}` });

  async function sustain(seconds: number) {
    const end = now() + seconds * 1000;
    let written = 0;
    const writer = async () => {
      while (now() < end) await comment(written++);
    };
    await Promise.all(Array.from({ length: PROJECTS }, writer));
    return written / seconds;
  }
  await sustain(3);

  const heard = new Map<number, { sockets: number; last: number }>();
  const sockets = [];
  await inBulk(SOCKETS, async (index) => {
    const { socket } = await listen(server.url, members[index % PROJECTS].headers);
    sockets.push(socket);
    socket.off("change").on("change", ({ comments }) => {
      for (const { body } of comments) {
        const write = Number.parseInt(body, 10);
        heard.set(write, { sockets: (heard.get(write)?.sockets ?? 0) + 1, last: now() });
      }
    });
  });
  const waits = reviews.map(async (review, index) => {
    for (;;) if ((await call(index, "review.wait", review)).state === "approved") return;
  });
  await sleep(2_000);

  const start = now();
  const dueAt = (index: number) => start + (index * 1000) / WRITES_A_SECOND;
  const writes = Array.from({ length: WRITES_A_SECOND * SECONDS }, (_, index) => index);
  await Promise.all(writes.map((index) => sleep(dueAt(index) - now()).then(() => comment(index))));
  await sleep(1_000);
  const lost = writes.reduce(
    (sum, index) => sum + Math.max(0, SOCKETS / PROJECTS - (heard.get(index)?.sockets ?? 0)),
    0,
  );
  const delays = writes.map((index) => heard.get(index).last - dueAt(index));
  const memory = residentMb(server.pid());
  await inBulk(WAITERS, (index) => first.owner.api.review.decide.mutate({ ...reviews[index], decision: "approved" }));
  await Promise.all(waits);

  const name = "Load: 1,000 sockets, 200 waiting agents, 50 writes a second: write to last socket, p99";
  bench.report({
    name,
    value: percentile(delays, 0.99),
    atMost: 100,
    note: `median ${percentile(delays, 0.5).toFixed(1)} ms`,
  });
  bench.report({ name: "… messages lost", value: lost, unit: "", atMost: 0 });
  bench.report({ name: "… the server's memory", value: memory, unit: "MB", atMost: 600 });

  for (const socket of sockets) socket.close();
  await sleep(2_000);
  const onPostgres = Boolean(process.env.TEST_DATABASE_URL);
  bench.report({
    name: "Load: sustained durable writes",
    value: await sustain(5),
    unit: "a second",
    atLeast: onPostgres ? 500 : undefined,
  });
}) satisfies Row;
