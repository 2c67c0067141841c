import { join } from "node:path";
import { test as base, expect, PHONE } from "../support/browser";
import { faultsOf } from "../support/faults";
import { startServer } from "../support/server";
import { createTeam, signIn } from "../support/team";

// A server of its own, since a restore signs everybody out.
const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
});

test("after a restore an owner looks over access and confirms, and a waiting member is let in", async ({
  server,
  open,
}) => {
  test.slow();
  const team = await createTeam(server);
  const [reviewer, ousted] = [await team.addMember(), await team.addMember("Former Owner", "owner")];
  await team.addAgent(team.owner, "Leaked");
  await team.agent.api.plan.submit.mutate({ markdown: "# Add a cart" });
  const file = join(server.dataDir, "monday.backup");
  await server.operate("backup", file);
  await team.owner.api.member.remove.mutate({ projectId: team.projectId, userId: ousted.id });
  await server.kill("SIGTERM");
  await server.operate("restore", file, "--force");
  await server.start();

  const waiting = await open(await signIn(server.url, reviewer), `/projects/${team.projectId}`, PHONE);
  await expect(waiting.getByText("It opens again once one of its owners")).toBeVisible();
  const page = await open(await signIn(server.url, team.owner), "/");
  await page.getByRole("link", { name: "Review access" }).click();
  await expect(page.getByText("No longer an owner just before the restore: Former Owner.")).toBeVisible();
  await page.getByRole("button", { name: "Remove Former Owner" }).click();
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await page.getByRole("button", { name: "Revoke Leaked" }).click();
  await page.getByRole("button", { name: "Revoke token" }).click();
  await expect(page.getByText("Leaked")).toHaveCount(0);
  expect(await faultsOf(page)).toEqual([]);

  await page.getByRole("button", { name: "Confirm access" }).click();
  await expect(page.getByText("This project is open")).toBeVisible();
  await expect(waiting.getByText("Add a cart")).toBeVisible();
  await expect(waiting.getByText("restored from a backup")).toHaveCount(0);
});
