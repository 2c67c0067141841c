import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { cookiesOf, PHONE } from "../../support/browser";
import { faultsOf } from "../../support/faults";
import { startServer, type TestServer } from "../../support/server";
import { createTeam, type Person, signIn } from "../../support/team";

// A server of its own, since a restore signs everybody out.
let server: TestServer;
test.beforeAll(async () => {
  server = await startServer();
});
test.afterAll(() => server.stop());

test("after a restore an owner looks over access and confirms, and a waiting member is let in", async ({
  browser,
  page,
}) => {
  test.slow();
  async function signInAt(path: string, person: Person, tab: Page) {
    await tab.context().addCookies(cookiesOf(await signIn(server.url, person), server.url));
    await tab.goto(server.url + path);
  }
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

  const waiting = await browser.newPage(PHONE);
  await signInAt(`/projects/${team.projectId}`, reviewer, waiting);
  await expect(waiting.getByText("It opens again once one of its owners")).toBeVisible();
  await page.context().addCookies(await waiting.context().cookies());
  await page.goto(server.url);
  await expect(page.getByText("Waiting for an owner")).toBeVisible();
  await signInAt("/", team.owner, page);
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
  await waiting.close();
});
