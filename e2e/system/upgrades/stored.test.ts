// What each release stored: its embedded data folder, and a backup of the same data. Never make these files again.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { newDatabase, OWNER, runCli, scratchFolder, startServer } from "../../support/server";
import { clientFor, signIn } from "../../support/team";

const SECRET = { COUNTERSIGN_SECRET: "the-secret-of-the-stored-releases" };

/** The folder on the embedded database; the backup on Postgres. */
async function openStored(release: string) {
  const dataDir = scratchFolder();
  if (!process.env.TEST_DATABASE_URL) {
    execFileSync("tar", ["-x"], {
      cwd: dataDir,
      input: brotliDecompressSync(readFileSync(`e2e/stored/${release}.tar.br`)),
    });
    return startServer({ admin: false, dataDir, env: { ...SECRET, DATABASE_URL: "" } });
  }
  const database = await newDatabase();
  onTestFinished(database.drop);
  const env = { ...SECRET, ...database.env };
  expect(
    await runCli(["restore", `e2e/stored/${release}.backup`, "--keep-access", "--data-dir", dataDir], { env }),
  ).toMatchObject({
    code: 0,
  });
  return startServer({ admin: false, dataDir, env });
}

test("what 0.1.0 stored opens whole, and its work goes on", async () => {
  const server = await openStored("0.1.0");
  onTestFinished(server.stop);
  const { api } = await signIn(server.url, OWNER);
  const [{ id: projectId, policy, members }] = (await api.account.me.query()).projects;
  expect([policy.approvals, members.length]).toEqual([2, 2]);
  const { items } = await api.review.list.query({ projectId });
  expect(items.map(({ title, state }) => [title, state])).toEqual([
    ["Add a wish list", "pending"],
    ["The installer fails", "pending"],
    ["Which store?", "approved"],
    ["Add a cart", "approved"],
  ]);
  const [waiting, , , cart] = items;
  expect(await api.review.get.query(cart)).toMatchObject({
    delivered: true,
    versions: expect.arrayContaining([expect.objectContaining({ deliveredWithoutRecord: true })]),
    comments: [
      { body: "Why? 为什么", suggestion: "then test", line: null },
      { body: "Add tests.", line: null },
    ],
  });
  expect((await api.review.content.query({ id: cart.id, number: 1 })).markdown).toBe(
    "# Add a cart\n\nFirst this, then that.",
  );
  // Which is why the thread on these words has no line.
  expect((await api.review.content.query({ id: cart.id, number: 2 })).markdown).not.toContain("then that");
  expect((await api.task.list.query({ projectId })).total).toBe(3);

  await api.review.decide.mutate({ id: waiting.id, digest: waiting.digest, decision: "approved" });
  const agent = clientFor(server.url, { authorization: `Bearer cs_${"a".repeat(43)}` });
  expect((await agent.review.wait.mutate({ id: waiting.id })).state).toBe("approved");
  expect((await server.operate("verify")).code).toBe(0);
});
