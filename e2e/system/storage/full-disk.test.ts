import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runSql } from "../../support/database";
import { scratchFolder, startServer } from "../../support/server";
import { smallDisk } from "../../support/small-disk";
import { createTeam, refusalOf } from "../../support/team";

const oneLine = (words: string) => ({ code: 2, stderr: expect.stringMatching(`^countersign: ${words}.*\n$`) });

describe.runIf(!process.env.TEST_DATABASE_URL)("under the embedded database", () => {
  test("a full disk refuses writes, says so, and loses none that it acknowledged", async ({ skip, onTestFinished }) => {
    const disk = smallDisk({ skip, onTestFinished });
    const server = await startServer({ dataDir: join(disk.path, "data") });
    onTestFinished(server.stop);
    const { agent } = await createTeam(server);
    const health = () => fetch(`${server.url}/healthz`).then(async (answer) => [answer.status, await answer.text()]);

    disk.fill();
    const acknowledged = [];
    const submit = async () =>
      acknowledged.push((await agent.api.plan.submit.mutate({ markdown: randomBytes(50_000).toString("base64") })).id);
    async function submitUntilRefused() {
      while (acknowledged.length < 1_000) await submit();
    }
    await expect(submitUntilRefused()).rejects.toThrow("disk is full");
    expect(await health()).toEqual([503, "The disk is full\n"]);
    expect((await agent.api.agent.whoami.query()).role).toBe("owner");

    disk.free();
    await submit();
    expect(await health()).toEqual([200, "ok\n"]);
    await server.kill("SIGKILL");
    await server.start();
    const { items } = await agent.api.review.list.query();
    expect(items.map(({ id }) => id).sort()).toEqual(acknowledged.sort());
    expect((await server.operate("verify")).code).toBe(0);
  });

  test("with no room for its log the server exits, and each command names the cause", async ({
    skip,
    onTestFinished,
  }) => {
    const disk = smallDisk({ skip, onTestFinished });
    const server = await startServer({ dataDir: join(disk.path, "data") });
    const elsewhere = scratchFolder();
    onTestFinished(() => server.stop().then(() => rmSync(elsewhere, { recursive: true })));
    const { agent } = await createTeam(server);
    const file = join(elsewhere, "backup");
    await server.kill("SIGTERM");
    expect((await server.operate("backup", file)).code).toBe(0);
    // Makes one comment write more than the log's present file has room for.
    await runSql(
      server,
      `CREATE FUNCTION grow() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN PERFORM pg_logical_emit_message(true, 'test', repeat('x', 20000000)); RETURN NEW; END $$;
      CREATE TRIGGER grow BEFORE INSERT ON "Comment" FOR EACH ROW EXECUTE FUNCTION grow()`,
    );
    await server.start();
    const review = await agent.api.plan.submit.mutate({ markdown: "# After the backup" });

    disk.fill(4);
    const refusal = await refusalOf(agent.api.comment.add.mutate({ reviewId: review.id, body: "One too many" }));
    expect(refusal.code).not.toBe("UNAUTHORIZED");
    await expect.poll(() => server.output).toContain("The disk is full");
    await expect.poll(() => fetch(`${server.url}/healthz`).catch(() => "gone")).toBe("gone");

    disk.fill();
    expect(await server.operate("serve", "--port", "0")).toMatchObject(oneLine("The disk is full"));
    expect(await server.operate("restore", file, "--force")).toMatchObject(oneLine("The disk is full"));
    disk.free();
    disk.remount("ro");
    for (const command of [["serve"], ["backup", join(elsewhere, "other")], ["restore", file, "--force"]])
      expect(await server.operate(...command)).toMatchObject(oneLine("Cannot write to the data folder .*EROFS"));
    disk.remount("rw");

    await server.start();
    expect(await agent.api.review.get.query(review)).toMatchObject({ title: "After the backup", comments: [] });
  });
});
