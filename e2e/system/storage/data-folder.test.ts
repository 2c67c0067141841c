import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { runCli, scratchFolder, startServer, type TestServer } from "../../support/server";
import { createTeam } from "../../support/team";

const oneLine = (words: string) => ({ code: 2, stderr: expect.stringMatching(`^countersign: .*${words}.*\n$`) });

const listing = (folder: string) =>
  [".", ...readdirSync(folder, { recursive: true, encoding: "utf8" })].map((name) => {
    const { size, mtimeMs } = statSync(join(folder, name));
    return [name, size, mtimeMs];
  });

describe.runIf(!process.env.TEST_DATABASE_URL)("a data folder", () => {
  let original: TestServer;
  let file: string;

  beforeAll(async () => {
    original = await startServer();
    await createTeam(original);
    await original.kill("SIGTERM");
    file = join(original.dataDir, "monday.backup");
    await original.operate("backup", file);
  });
  afterAll(() => original.stop());

  function folderWith(...names: string[]) {
    const dataDir = scratchFolder();
    onTestFinished(() => rmSync(dataDir, { recursive: true, force: true }));
    for (const name of names) cpSync(join(original.dataDir, name), join(dataDir, name), { recursive: true });
    const run = (...command: string[]) => runCli([...command, "--data-dir", dataDir, "--port", "0"]);
    return { dataDir, run, inDatabase: (name: string) => join(dataDir, "database", name) };
  }

  test("without PG_VERSION, or from another Postgres, is refused by every command and left as it is", async () => {
    const { dataDir, run, inDatabase } = folderWith("database", "secret");
    async function expectRefusal(words: string, commands: string[][]) {
      const before = listing(dataDir);
      for (const command of commands) expect(await run(...command)).toMatchObject(oneLine(words));
      expect(listing(dataDir)).toEqual(before);
    }
    rmSync(inDatabase("PG_VERSION"));
    const others = [
      ["backup", join(dataDir, "new")],
      ["restore", file],
      ["reset-password", "owner@example.com"],
    ];
    await expectRefusal("PG_VERSION is missing", [["serve"], ["verify"], ...others]);
    writeFileSync(inDatabase("PG_VERSION"), "17\n");
    await expectRefusal("from Postgres 17", [["serve"], ["verify"]]);
  });

  test("with no database gets none from verify or backup", async () => {
    const { dataDir, run, inDatabase } = folderWith();
    mkdirSync(inDatabase(""));
    for (const command of [["verify"], ["backup", join(dataDir, "new")]])
      expect(await run(...command)).toMatchObject(oneLine("There is no database"));
    expect(readdirSync(dataDir, { recursive: true })).toEqual(["database"]);
  });

  test("whose first start was interrupted starts", async () => {
    const { dataDir } = folderWith();
    mkdirSync(join(dataDir, "database.new", "global"), { recursive: true });
    const server = await startServer({ dataDir, env: { DATABASE_URL: "" } });
    onTestFinished(server.stop);
    expect(server.output).toContain(`Database: ${join(dataDir, "database")}\n`);
    expect(server.output).not.toContain("is missing");
  });

  test("that is damaged is named so, and restore --force replaces its database and keeps the old one", async () => {
    const { dataDir, run, inDatabase } = folderWith("database", "secret");
    writeFileSync(inDatabase("global/pg_control"), Buffer.alloc(8_192, 1));
    expect(await run("serve")).toMatchObject(oneLine("is damaged .*restore FILE --force"));

    const restored = await run("restore", file, "--force", "--json");
    const { ok, projects, setAside } = JSON.parse(restored.stdout);
    expect([ok, projects]).toEqual([true, 1]);
    expect(restored.stderr).toContain(setAside);
    expect(readFileSync(join(setAside, "global/pg_control"))).toEqual(Buffer.alloc(8_192, 1));
    expect(existsSync(join(dataDir, "restoring"))).toBe(false);
    expect(await run("verify")).toMatchObject({ code: 0, stdout: expect.stringContaining("1 project") });
  });

  test("without its secret says so at a backup and at the start", async () => {
    const { dataDir, run } = folderWith("database");
    const missing = `The secret ${join(dataDir, "secret")} is missing.`;
    expect(await run("backup", join(dataDir, "new"))).toMatchObject({
      code: 0,
      stderr: expect.stringContaining(missing),
    });
    const server = await startServer({ dataDir, env: { DATABASE_URL: "" } });
    onTestFinished(server.stop);
    await expect.poll(() => server.output).toContain(missing);
  });
});
