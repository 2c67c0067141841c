import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runSql } from "../../support/database";
import { freePort, startServer, type TestServer } from "../../support/server";
import { createTeam, type Team } from "../../support/team";

let server: TestServer;
let team: Team;
const isEmbedded = !process.env.TEST_DATABASE_URL;

beforeAll(async () => {
  server = await startServer();
  team = await createTeam(server);
});
afterAll(() => server.stop());

const sql = (statements: string) => runSql(server, statements);

const verify = async (...flags: string[]) => {
  const { code, stdout } = await server.operate("verify", "--json", ...flags);
  return { code, ...JSON.parse(stdout) };
};

test("every acknowledged write is there after kill -9 in the middle of writing", async () => {
  const review = await team.agent.api.plan.submit.mutate({ markdown: "# Survivor" });
  const acknowledged = [];
  async function writeUntilKilled() {
    for (;;)
      acknowledged.push(
        (await team.agent.api.comment.add.mutate({ reviewId: review.id, body: `${acknowledged.length}` })).id,
      );
  }
  const writers = Promise.allSettled([1, 2, 3, 4].map(writeUntilKilled));
  await expect.poll(() => acknowledged.length).toBeGreaterThan(40);
  await server.kill("SIGKILL");
  await writers;
  await server.start();
  const { state, comments } = await team.owner.api.review.get.query(review);
  expect(state).toBe("pending");
  expect(comments.map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged));
  expect(await verify()).toMatchObject({ code: 0, ok: true });
});

test.runIf(isEmbedded)("a second server is refused the data folder, where no token is stored", async () => {
  expect(await server.operate("serve", "--port", `${await freePort()}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Another Countersign is using"),
  });
  const files = readdirSync(server.dataDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const holding = (text) => files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(text));
  expect(holding("Survivor")).not.toEqual([]);
  expect(holding(team.agent.token)).toEqual([]);
});

test("verify finds a damaged read table, which --rebuild repairs, and a damaged log, which it refuses to build on", async () => {
  await server.kill("SIGTERM");
  await sql(`UPDATE "Review" SET state = 'approved'; DELETE FROM "Comment"`);
  expect(await verify()).toMatchObject({
    code: 1,
    problems: expect.arrayContaining([
      expect.stringMatching(/Review \w+ differs/),
      expect.stringMatching(/Comment \w+ differs/),
    ]),
  });
  expect(await verify("--rebuild")).toMatchObject({ code: 0, rebuilt: true });

  await sql(`CREATE TABLE kept AS TABLE "Content"; DELETE FROM "Content"`);
  expect((await verify()).problems).toContainEqual(expect.stringMatching(/content \w+ is missing/));
  await sql(`INSERT INTO "Content" TABLE kept`);

  await expect(sql(`DELETE FROM "Event"`)).rejects.toThrow("append-only");
  await sql(
    `ALTER TABLE "Event" DISABLE TRIGGER ALL; UPDATE "Event" SET actor = '{"kind":"member","userId":"else"}' WHERE position = 3`,
  );
  expect(await verify("--rebuild")).toMatchObject({
    code: 1,
    rebuilt: false,
    problems: [expect.stringContaining("event 3 has been altered")],
  });
  await sql(`DELETE FROM "Event" WHERE position = 3`);
  expect((await verify()).problems).toEqual([expect.stringContaining("event 3 is missing")]);
  await sql(`DELETE FROM "Event" WHERE position > 3`);
  expect((await verify()).problems).toEqual([
    expect.stringContaining("ends at event 2, which is not its recorded end"),
  ]);
});
