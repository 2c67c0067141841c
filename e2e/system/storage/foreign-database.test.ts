import { rmSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { newDatabase, runCli, scratchFolder, startServer } from "../../support/server";

async function otherApplication(schema: string) {
  const { env, drop } = await newDatabase();
  const dataDir = scratchFolder();
  const client = new pg.Client(env.DATABASE_URL);
  await client.connect();
  onTestFinished(async () => {
    await client.end();
    await drop();
    rmSync(dataDir, { recursive: true, force: true });
  });
  await client.query(schema);
  const tables = async () =>
    (await client.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1")).rows;
  const run = (...command: string[]) => runCli([...command, "--data-dir", dataDir, "--port", "0"], { env });
  return { url: new URL(env.DATABASE_URL), dataDir, tables, run };
}

const ITS_MIGRATIONS = "CREATE TABLE pgmigrations (id int, name text); INSERT INTO pgmigrations VALUES (1, '1_orders')";

describe.runIf(process.env.TEST_DATABASE_URL)("DATABASE_URL", () => {
  test.each([`CREATE TABLE "User" (id int)`, ITS_MIGRATIONS])("is refused after: %s", async (schema) => {
    const { url, tables, run } = await otherApplication(schema);
    const before = await tables();
    for (const command of [["serve"], ["verify"], ["restore", "e2e/stored/0.1.0.backup", "--force"]]) {
      expect(await run(...command)).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(`"${url.pathname.slice(1)}" on .* holds another application's tables`),
      });
    }
    expect(await tables()).toEqual(before);
  });

  test("of an empty database gets no tables from verify or backup", async () => {
    const { dataDir, tables, run } = await otherApplication("SELECT");
    for (const command of [["verify"], ["backup", join(dataDir, "new")]])
      expect(await run(...command)).toMatchObject({ code: 2, stderr: expect.stringContaining("There is no database") });
    expect(await tables()).toEqual([]);
  });

  test("is named at the start, without its password", async () => {
    const { url } = await otherApplication("SELECT");
    url.password ||= "not-to-be-shown";
    const server = await startServer({ env: { DATABASE_URL: url.href } });
    onTestFinished(server.stop);
    expect(server.output).toContain(`Database: "${url.pathname.slice(1)}" on ${url.hostname}`);
    expect(server.output).not.toContain(`:${url.password}@`);
  });
});
