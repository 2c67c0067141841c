import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createMachine } from "../../support/machine";
import { otherRelease } from "../../support/release";
import { newDatabase, runCli, scratchFolder, startServer, type TestServer } from "../../support/server";
import { clientFor, createTeam, type Team } from "../../support/team";

const ODD_TEXT = 'Ünï "quoted" \\ (a,b) {c} \u2028 \0 😀\r\n';
const LARGE_PLAN = `# Move the warehouse\n\n${ODD_TEXT}${"A step of the plan.\n".repeat(5_000)}`;

const folder = scratchFolder();
const file = join(folder, "laptop.backup");
const machine = createMachine();
/** Always on the embedded database. The team's server is on Postgres when the run has one. */
let laptop: TestServer;
let teamServer: TestServer;
let team: Team;
let review: { id: string };

beforeAll(async () => {
  laptop = await startServer(process.env.TEST_DATABASE_URL ? { env: { DATABASE_URL: "" } } : {});
  teamServer = await startServer({ admin: false });
  team = await createTeam(laptop);
  review = await team.agent.api.plan.submit.mutate({ markdown: LARGE_PLAN });
  await machine.connect(team.agent);
});
afterAll(async () => {
  await machine.remove();
  await Promise.all([laptop.stop(), teamServer.stop()]);
  rmSync(folder, { recursive: true });
});

const linesOf = (path: string) => gunzipSync(readFileSync(path)).toString().trimEnd().split("\n");

function rowsOf(path: string) {
  const tables: Record<string, string[]> = {};
  for (const { table, rows } of linesOf(path)
    .slice(1, -1)
    .map((line) => JSON.parse(line))) {
    tables[table] = [...(tables[table] ?? []), ...rows].sort();
  }
  return tables;
}

const refused = (words: string) => ({ code: 2, stderr: expect.stringContaining(words) });

test("a backup taken among writes has every table, and replaces no file unasked", async () => {
  let isWriting = true;
  async function write() {
    while (isWriting) await team.agent.api.comment.add.mutate({ reviewId: review.id, body: `${Math.random()}` });
  }
  const writers = Promise.all([write(), write()]);
  expect(await laptop.operate("backup", file, "--with-secret")).toMatchObject({ code: 0 });
  isWriting = false;
  await writers;

  const models = [...readFileSync("prisma/schema.prisma", "utf8").matchAll(/^model (\w+)/gm)].map(([, name]) => name);
  expect(Object.keys(rowsOf(file)).sort()).toEqual(models.sort());
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const before = readFileSync(file);
  expect(await laptop.operate("backup", file)).toMatchObject(refused("exists"));
  expect(await laptop.operate("backup", folder, "--force")).toMatchObject(refused("is not a file"));
  expect(await laptop.operate("backup", join(folder, "no", "such"))).toMatchObject(refused("Cannot write"));
  expect(readFileSync(file).equals(before)).toBe(true);
  expect(readdirSync(folder)).toEqual(["laptop.backup"]);
  expect(readdirSync(join(laptop.dataDir, "copies"))).toEqual([]);
});

test("no migration makes what a backup could not carry", () => {
  for (const name of readdirSync("prisma/migrations")) {
    expect(readFileSync(join("prisma/migrations", name), "utf8"), name).not.toMatch(/SERIAL|CREATE SEQUENCE|GENERATED/);
  }
});

test("a team moves from a laptop to a server, with its sessions, its secret and its checkouts", async () => {
  const stranger = await machine.cli(["connect", "--moved", teamServer.url]);
  expect(stranger).toMatchObject(refused("does not know this checkout"));
  expect(await teamServer.operate("restore", file)).toMatchObject(refused("Stop "));
  await teamServer.kill("SIGTERM");
  const restored = await teamServer.operate("restore", file, "--keep-access", "--json");
  expect(JSON.parse(restored.stdout)).toMatchObject({ ok: true, projects: 1, hasSameSecret: true });
  await laptop.kill("SIGTERM");
  await teamServer.start();

  const owner = clientFor(teamServer.url, team.owner.headers);
  expect(await owner.review.content.query({ id: review.id, number: 1 })).toEqual({ markdown: LARGE_PLAN });
  await expect.poll(async () => (await owner.search.list.query({ q: "warehouse" })).items.length).toBeGreaterThan(0);

  expect(await machine.cli(["connect", "--moved", teamServer.url])).toMatchObject({ code: 0 });
  const { stdout } = await machine.cli(["plan", "submit", "-", "--json"], { input: "# After the move" });
  expect(await owner.review.get.query(JSON.parse(stdout))).toMatchObject({ title: "After the move" });
  const checkouts = () => owner.checkout.list.query({ projectId: team.projectId });
  await expect.poll(checkouts).toMatchObject([{ online: true }]);
});

test("the way back replaces data only with --force, and gives every row as it was", async () => {
  const [back, again] = [join(folder, "back"), join(folder, "again")];
  await teamServer.operate("backup", back);
  expect(linesOf(back)[0]).not.toContain(readFileSync(join(teamServer.dataDir, "secret"), "utf8"));
  expect(await laptop.operate("restore", back)).toMatchObject(refused("--force"));
  const env = { COUNTERSIGN_SECRET: "another secret altogether", COUNTERSIGN_DATA_DIR: laptop.dataDir };
  expect(await runCli(["restore", back, "--force", "--keep-access"], { env })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("does not have the secret"),
  });
  await laptop.operate("backup", again);
  expect(rowsOf(again)).toEqual(rowsOf(back));
});

test("a damaged file changes nothing", async () => {
  const whole = readFileSync(file);
  const lines = linesOf(file);
  const packed = (parts: string[]) => gzipSync(`${parts.join("\n")}\n`);
  // Uncompressed, since a bit of compressed data can flip and still give the same text.
  const flipped = gzipSync(gunzipSync(whole), { level: 0 });
  flipped[flipped.indexOf("A step of the plan")] ^= 1;
  const damaged = join(folder, "damaged");
  const untouched = join(folder, "untouched");
  for (const bytes of [
    whole.subarray(0, -4),
    flipped,
    packed(lines.filter((line) => !line.startsWith('{"table":"Content"'))),
    packed([]),
    "# Not a backup",
  ]) {
    writeFileSync(damaged, bytes);
    expect(await runCli(["restore", damaged, "--data-dir", untouched])).toMatchObject(refused("is damaged"));
  }
  expect(existsSync(untouched)).toBe(false);

  // Whole as a file, so it fails only after the tables have been dropped.
  writeFileSync(damaged, packed(lines.map((line) => line.replace('{"table":"User","rows":["(', "$&,"))));
  expect(await laptop.operate("restore", damaged, "--force")).toMatchObject(refused('refused rows of "User"'));
  await laptop.operate("backup", join(folder, "after"));
  expect(rowsOf(join(folder, "after"))).toEqual(rowsOf(join(folder, "again")));
});

test("a later release restores it through its migrations, and this one refuses what that one wrote", async () => {
  const later = otherRelease(
    "9.0.0",
    `CREATE TABLE "Later" AS SELECT email FROM "User"; ALTER TABLE "Event" ADD note text`,
  );
  const dataDir = scratchFolder();
  const { env: database, drop } = await newDatabase(dataDir);
  onTestFinished(async () => {
    later.remove();
    await drop();
    rmSync(dataDir, { recursive: true });
  });
  const env = { ...database, COUNTERSIGN_DATA_DIR: dataDir };
  const newer = join(folder, "newer");
  expect(await runCli(["restore", file], { env, bin: later.bin })).toMatchObject({ code: 0 });
  await runCli(["backup", newer], { env, bin: later.bin });
  expect(rowsOf(newer).Later).toEqual(["(owner@example.com)"]);

  expect(await laptop.operate("restore", newer, "--force")).toMatchObject(refused("newer Countersign (9.0.0)"));
  expect(await runCli(["serve", "--port", "0"], { env })).toMatchObject({
    code: 2,
    stderr: "countersign: This database was written by a newer Countersign. Upgrade Countersign to open it.\n",
  });
});
