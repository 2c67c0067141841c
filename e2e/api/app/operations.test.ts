import { once } from "node:events";
import { rmSync } from "node:fs";
import { request } from "node:http";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { runSql } from "../../support/database";
import { otherRelease } from "../../support/release";
import {
  freePort,
  newDatabase,
  OWNER,
  runCli,
  scratchFolder,
  startServer,
  type TestServer,
} from "../../support/server";
import { createTeam, postSignIn, refusalOf, type Team } from "../../support/team";

const METRICS_TOKEN = "a token for the scraper";

let server: TestServer;
let team: Team;

beforeAll(async () => {
  server = await startServer({ env: { COUNTERSIGN_METRICS_TOKEN: METRICS_TOKEN } });
  team = await createTeam(server);
});
afterAll(() => server.stop());

/** Fails on any line that is not JSON. */
const logged = () =>
  server.output
    .split("\n")
    .slice(0, -1)
    .filter((line) => !/^(Countersign is ready|Database: |For phones)/.test(line))
    .map((line) => JSON.parse(line));

test("metrics need their own token, and count what happened", async () => {
  await team.agent.api.plan.submit.mutate({ markdown: "# Counted" });
  await fetch(`${server.url}/api/trpc/typed.by.a.stranger`);
  const scrape = (headers = {}) => fetch(`${server.url}/metrics`, { headers });
  for (const headers of [{}, team.agent.headers, team.owner.headers]) expect((await scrape(headers)).status).toBe(401);
  const text = await (await scrape({ authorization: `Bearer ${METRICS_TOKEN}` })).text();
  expect(text).toContain('countersign_request_duration_seconds_count{route="plan.submit",status="200"} 1\n');
  expect(text).toContain("countersign_reviews_pending 1\n");
  expect(text).toContain("process_resident_memory_bytes");
  expect(text).not.toMatch(/stranger|^countersign.*NaN/m);
});

test("each side of a mismatch in releases is named, with the way out", async () => {
  const [old, later] = [otherRelease("0.0.9"), otherRelease("0.10.0")];
  onTestFinished(() => {
    old.remove();
    later.remove();
  });
  const submit = (bin: string, ...flags: string[]) =>
    runCli(["plan", "submit", "-", ...flags], { bin, env: team.agent.env, input: "# Plan" });
  expect(await submit(old.bin)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/\(0\.0\.9\) is too old.*To upgrade, run/),
  });
  expect(await submit(later.bin)).toMatchObject({ code: 0 });
  expect((await submit(later.bin, "--task", "unknown")).stderr).toMatch(/The server \(.+\) is older than this/);
});

test("a wrong setting gives one line that names it, and never a password", async () => {
  const dataDir = scratchFolder();
  const database = await newDatabase(dataDir);
  onTestFinished(async () => {
    await database.drop();
    rmSync(dataDir, { recursive: true });
  });
  const cases: [object, RegExp][] = [
    [{ COUNTERSIGN_PORT: new URL(server.url).port }, /Port \d+ is in use\. Choose another with --port\./],
    [
      { DATABASE_URL: `postgres://owner:hunter2@127.0.0.1:${await freePort()}/desk` },
      /Cannot reach the database.*ECONNREFUSED/,
    ],
    [{ DATABASE_URL: "", COUNTERSIGN_DATA_DIR: join(process.execPath, "below") }, /Cannot write to the data folder/],
    [{ COUNTERSIGN_METRICS_TOKEN: "hunter2" }, /COUNTERSIGN_METRICS_TOKEN: Use at least 16/],
    [{ COUNTERSIGN_PUBLIC_URL: "example.com" }, /COUNTERSIGN_PUBLIC_URL: Use a full address/],
  ];
  for (const [settings, message] of cases) {
    const { code, stderr } = await runCli(["serve"], {
      env: { ...database.env, COUNTERSIGN_DATA_DIR: dataDir, ...settings },
    });
    expect([code, stderr.trimEnd().split("\n")]).toEqual([2, [expect.stringMatching(message)]]);
    expect(stderr).not.toContain("hunter2");
  }
});

test.runIf(process.env.TEST_DATABASE_URL)("it is alive but not ready while the database is away", async () => {
  const address = new URL(server.env.DATABASE_URL);
  const [port, host] = [Number(address.port), address.hostname];
  const links = [];
  const relay = createServer((near) => {
    const far = connect(port, host);
    links.push(...[near, far].map((socket) => socket.on("error", () => {})));
    near.pipe(far).pipe(near);
  });
  const relayPort = await freePort();
  await once(relay.listen(relayPort, "127.0.0.1"), "listening");
  address.host = `127.0.0.1:${relayPort}`;
  const second = await startServer({ dataDir: scratchFolder(), env: { DATABASE_URL: address.href } });
  onTestFinished(() => second.stop().then(() => void relay.close()));
  const statusOf = async (path: string) => (await fetch(second.url + path)).status;
  expect([await statusOf("/readyz"), await statusOf("/metrics")]).toEqual([200, 404]);
  relay.close();
  for (const link of links) link.destroy();
  expect([await statusOf("/readyz"), await statusOf("/healthz")]).toEqual([503, 200]);
  relay.listen(relayPort, "127.0.0.1");
  await expect.poll(() => statusOf("/readyz")).toBe(200);
});

test("on SIGTERM it finishes the request in hand, lets a waiting agent go undecided, and closes the database", async () => {
  expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
  const review = await team.agent.api.plan.submit.mutate({ markdown: "# Waiting" });
  const waiting = team.agent.api.review.wait.mutate({ id: review.id });
  await expect.poll(async () => (await team.owner.api.review.get.query(review)).waiter).toBeTruthy();
  const headers = { ...team.agent.headers, "content-type": "application/json", expect: "100-continue" };
  const inHand = request(`${server.url}/api/trpc/plan.submit`, { method: "POST", headers });
  await once(inHand, "continue");

  const stopped = server.kill("SIGTERM");
  expect(await waiting).toMatchObject({ state: "pending" });
  const [response] = await once(inHand.end('{"markdown":"# Just in time"}'), "response");
  expect(await json(response)).toMatchObject({ result: { data: { state: "pending" } } });
  await stopped;
  await expect.poll(() => logged().map(({ msg }) => msg)).toContain("Stopped.");
});

test("the log says who called what, and quotes nothing, even when the database does", async () => {
  await runSql(
    server,
    `ALTER TABLE "Content" ADD CONSTRAINT whole_row CHECK (json NOT LIKE '%confidential row%'),
      ADD CONSTRAINT one_value CHECK (CASE WHEN json LIKE '%confidential value%' THEN json::int > 0 END)`,
  );
  await server.start();
  for (const markdown of ["# A confidential row", "# A confidential value"]) {
    expect(await refusalOf(team.agent.api.plan.submit.mutate({ markdown }))).toMatchObject({
      code: "INTERNAL_SERVER_ERROR",
    });
  }
  await postSignIn(server.url, { email: "confidential@example.com", password: "confidential password" });
  await fetch(`${server.url}/confidential?code=confidential`);
  await team.owner.api.search.list.query({ q: "confidential" });

  const line = { msg: "request", route: "search.list", status: 200, userId: team.owner.id };
  await expect.poll(logged).toContainEqual(expect.objectContaining(line));
  const failures = logged().filter(({ msg }) => msg === "A request failed.");
  expect(failures.map(({ err }) => err.sqlState)).toEqual(["23514", "22P02"]);
  for (const secret of [
    "confidential",
    team.agent.token,
    OWNER.password,
    METRICS_TOKEN,
    team.owner.headers.cookie.split("=")[1],
  ]) {
    expect(server.output).not.toContain(secret);
  }
});

test("a write that the database refused leaves nothing for the next one to build on", async () => {
  const submit = (markdown, taskId?) => team.agent.api.plan.submit.mutate({ markdown, taskId });
  const { taskId } = await submit("# First");
  await refusalOf(submit("# A confidential row", taskId));
  expect(await submit("# Second", taskId)).toMatchObject({ version: 2 });
  expect((await server.operate("verify")).code).toBe(0);
});
