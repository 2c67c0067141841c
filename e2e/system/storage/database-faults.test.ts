import { expect, onTestFinished, test } from "vitest";
import { runSql } from "../../support/database";
import { OWNER, startServer } from "../../support/server";
import { createTeam, postSignIn } from "../../support/team";

test("a database that stores nothing is never reported as a wrong credential, or as a sign-out", async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  const { owner, agent } = await createTeam(server);
  await server.kill("SIGTERM");
  await runSql(
    server,
    `UPDATE "Session" SET "expiresAt" = now() + interval '1 day';
    CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
    CREATE TRIGGER refuse BEFORE INSERT OR UPDATE OR DELETE ON "Session" EXECUTE FUNCTION refuse();
    CREATE TRIGGER refuse BEFORE UPDATE ON "AgentToken" EXECUTE FUNCTION refuse()`,
  );
  await server.start();

  // Each would first note that its credential is in use.
  expect((await agent.api.agent.whoami.query()).user.id).toBe(owner.id);
  expect((await owner.api.account.me.query()).user.id).toBe(owner.id);

  const headers = { ...owner.headers, "content-type": "application/json" };
  const signOut = fetch(`${server.url}/api/auth/sign-out`, { method: "POST", headers, body: "{}" });
  for (const answer of [await signOut, await postSignIn(server.url, OWNER)])
    expect([answer.status, (await answer.json()).message]).toEqual([503, expect.stringContaining("disk is full")]);
  expect((await postSignIn(server.url, { ...OWNER, password: "a-wrong-password" })).status).toBe(401);
});
