import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startReceiver } from "../../support/receiver";
import { startServer } from "../../support/server";
import { createTeam } from "../../support/team";

test("putting the secret back keeps sign-ins and push subscriptions, though the server has worked without it", async () => {
  const receiver = await startReceiver();
  onTestFinished(receiver.stop);
  const server = await startServer({ env: receiver.env });
  onTestFinished(server.stop);
  const { owner, agent } = await createTeam(server);
  const phone = receiver.device();
  await owner.api.push.subscribe.mutate(phone.subscription);
  async function restartAfterMoving(from: string, to: string) {
    await server.kill("SIGTERM");
    renameSync(join(server.dataDir, from), join(server.dataDir, to));
    await server.start();
  }

  await restartAfterMoving("secret", "mislaid");
  await agent.api.plan.submit.mutate({ markdown: "# Add a cart" });
  await expect.poll(() => server.output).toContain("A push message was not delivered.");

  await restartAfterMoving("mislaid", "secret");
  await owner.api.push.test.mutate();
  expect(phone.headlines()).toEqual(["Notifications work"]);
});
