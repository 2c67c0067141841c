// The backup was written by 0.1.0, and holds approvals that it wrongly left standing. Never make it again.
import { expect, onTestFinished, test } from "vitest";
import { runSql } from "../../support/database";
import { newDatabase, OWNER, runCli, scratchFolder, startServer } from "../../support/server";
import { signIn } from "../../support/team";

test("an upgrade rebuilds the read tables, and withdraws what 0.1.0 left standing", async () => {
  const dataDir = scratchFolder();
  const database = await newDatabase(dataDir);
  onTestFinished(database.drop);
  const env = { COUNTERSIGN_SECRET: "the-secret-of-the-stored-releases", DATABASE_URL: "", ...database.env };
  const restore = ["restore", "e2e/stored/0.1.0-lapsed.backup", "--keep-access", "--data-dir", dataDir];
  expect(await runCli(restore, { env })).toMatchObject({ code: 0 });
  const server = await startServer({ admin: false, dataDir, env });
  onTestFinished(server.stop);
  const { api } = await signIn(server.url, OWNER);
  const [{ id: projectId }] = (await api.account.me.query()).projects;

  const reviews = async () =>
    (await api.review.list.query({ projectId })).items.map(({ title, state, versions }) => [
      title,
      state,
      versions.at(-1).votes.length,
    ]);
  await expect.poll(reviews).toEqual([
    ["Half approved, then erased", "pending", 0],
    ["Half approved, then removed", "pending", 0],
    ["Drop the database", "pending", 0],
    ["Cancelled after approval", "withdrawn", 1],
    ["[erased]", "withdrawn", 1],
  ]);
  const { items: tasks } = await api.task.list.query({ projectId });
  expect(tasks.filter(({ title }) => title.startsWith("Assigned")).map((task) => task.assigneeId)).toEqual([
    null,
    null,
  ]);
  expect(tasks.filter(({ status }) => status === "executing")).toEqual([]);
  expect((await api.search.list.query({ q: "button" })).items).toMatchObject([{ version: 1, state: "approved" }]);
  expect((await server.operate("verify")).code).toBe(0);

  await server.kill("SIGTERM");
  await runSql(
    server,
    `DELETE FROM "Projection"; ALTER TABLE "Event" DISABLE TRIGGER ALL; UPDATE "Event" SET hash = 'other' WHERE position = 3`,
  );
  // An altered event does not stop a rebuild, and is not hidden by it.
  expect(await server.operate("verify")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("has been altered"),
  });
  await runSql(server, `UPDATE "Projection" SET version = version + 1`);
  expect(await server.operate("verify")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("newer Countersign"),
  });
});
