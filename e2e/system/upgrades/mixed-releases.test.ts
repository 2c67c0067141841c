// A database is made to look like an earlier release's by taking back what the last upgrade recorded.
import { expect, onTestFinished, test } from "vitest";
import { runSql } from "../../support/database";
import { runCli, startServer } from "../../support/server";

const FORGET_MIGRATION = "DELETE FROM pgmigrations WHERE name = (SELECT max(name) FROM pgmigrations)";
const FORGET_REBUILD = `DELETE FROM "Projection"`;

test.runIf(process.env.TEST_DATABASE_URL).each([FORGET_MIGRATION, FORGET_REBUILD])(
  "nothing upgrades a database that a server is using, after: %s",
  async (statement) => {
    const server = await startServer();
    onTestFinished(server.stop);
    await runSql(server, statement);
    for (const command of ["serve", "verify"]) {
      expect(await runCli([command, "--port", "0", "--data-dir", server.dataDir], server)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining("A server of an earlier release is using this database"),
      });
    }
  },
);

test("a restore that is refused does not migrate", async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  await server.kill("SIGTERM");
  // Its tables stay, so running it again would fail with another message.
  await runSql(server, "DELETE FROM pgmigrations WHERE name >= '1798914196411_projections'");
  expect(await server.operate("restore", "e2e/stored/0.1.0.backup")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("This database is not empty"),
  });
});
