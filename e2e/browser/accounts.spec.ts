import type { Page } from "@playwright/test";
import { pairingCode } from "../../src/lib/identity/pairing";
import { expect, forgetSession, test } from "../support/browser";
import { startServer } from "../support/server";
import { clientFor, refusalOf } from "../support/team";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function fill(page: Page, values: Record<string, string>) {
  for (const [label, value] of Object.entries(values)) await page.getByLabel(label, { exact: true }).fill(value);
}

test("the first-run link leads to a project, a connected repository and a way back in", async ({ page }) => {
  const server = await startServer({ admin: false });
  const account = { Email: "first@example.com", Password: "first-password" };
  try {
    await page.goto(server.setupLink);
    await fill(page, { "Your name": "First Owner", ...account, "Project name": "Storefront" });
    await button(page, "Create account").click();
    await expect(page.getByRole("navigation", { name: "Projects" })).toContainText("Storefront");
    await expect(page.getByText(`countersign connect ${server.url}`)).toBeVisible();

    await page.goto(server.setupLink);
    await expect(page.getByRole("heading", { name: "This link does not work" })).toBeVisible();

    await page.goto(`${server.url}/account`);
    await fill(page, { "Current password": account.Password, "New password": "second-password" });
    await button(page, "Change password").click();
    await expect(page.getByText("Your password has been changed.")).toBeVisible();
    await button(page, "Account: First Owner").click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();

    const token = `cs_${"t".repeat(43)}`;
    await page.goto(`${server.url}/connect?code=${pairingCode(token)}&name=shop+on+laptop`);
    await fill(page, account);
    await button(page, "Sign in").click();
    await expect(page.getByText("The email address or the password is wrong.")).toBeVisible();
    await fill(page, { Password: "second-password" });
    await button(page, "Sign in").click();

    await expect(page.getByText(pairingCode(token))).toBeVisible();
    await page.getByRole("radio", { name: /^Auto/ }).check();
    await button(page, "Connect").click();
    await expect(page.getByText("Waiting for your terminal")).toBeVisible();
    await clientFor(server.url, { authorization: `Bearer ${token}` }).pairing.claim.mutate();
    await expect(page.getByRole("heading", { name: "Connected" })).toBeVisible();
    await page.goto(server.url);
    await expect(page.getByRole("heading", { name: /Connect a repository\s*Done/ })).toBeVisible();

    const { stdout } = await server.operate("reset-password", account.Email);
    await forgetSession(page);
    await page.goto(stdout.match(/http\S+/)[0]);
    await fill(page, { "New password": "third-password" });
    await button(page, "Set password").click();
    await expect(page.getByRole("heading", { name: "Inbox" })).toBeVisible();
    await page.goto(`${server.url}/account`);
    await expect(page.getByRole("radio", { name: /^Auto/ })).toBeChecked();
  } finally {
    await server.stop();
  }
});

test("an owner sets a policy, invites people to meet it and revokes a token", async ({
  team,
  founders,
  open,
  page: guest,
  server,
}) => {
  const page = await open(team.owner, `/projects/${team.projectId}/settings/policy`);
  const tab = (name: string) => page.getByRole("navigation", { name: "Project settings" }).getByRole("link", { name });
  const savedPolicy = async () => (await team.owner.api.account.me.query()).projects[0].policy;

  await page.getByLabel("Approvals needed").selectOption("2");
  await page.getByRole("switch", { name: /Require an approved plan/ }).click();
  await page.reload();
  await expect(page.getByText(/^No plan.* can be approved/)).toBeVisible();
  await button(page, "Save policy").click();
  await expect(page.getByText("The policy is saved.")).toBeVisible();
  expect(await savedPolicy()).toMatchObject({ approvals: 2, requirePlan: true, authorMayApprove: true });

  async function invite(role: string) {
    await button(page, "Invite").click();
    await page.getByRole("radio", { name: new RegExp(`^${role}`) }).check();
    await button(page, "Create link").click();
    const link = await page.getByText("/join#").textContent();
    await button(page, "Done").click();
    return link;
  }

  await tab("Members").click();
  await guest.goto(await invite("Reviewer"));
  await expect(page.getByRole("region", { name: "Open invitations" })).toBeVisible();
  await expect(page.getByText(/^No plan.* can be approved/)).toBeVisible();
  await fill(guest, { "Your name": "Second Reviewer", Email: "invited@example.com", Password: "invited-password" });
  await button(guest, "Create account and join").click();
  await expect(guest.getByRole("navigation", { name: "Projects" })).toContainText("Storefront");
  await expect(page.getByLabel("Role of Second Reviewer")).toHaveValue("reviewer");
  await expect(page.getByText(/^No plan.* can be approved/)).toBeHidden();
  await expect(page.getByRole("region", { name: "Open invitations" })).toBeHidden();

  const known = await open(founders.owner, await invite("Viewer"));
  await button(known, "Join project").click();
  await expect(page.getByLabel(`Role of ${founders.owner.name}`, { exact: true })).toHaveValue("viewer");
  await expect(known.getByRole("heading", { name: "Inbox" })).toBeVisible();
  await known.goto(`/projects/${team.projectId}/settings/policy`);
  await expect(known.getByLabel("Approvals needed")).toBeDisabled();
  await known.getByRole("link", { name: "General" }).click();
  await button(known, "Leave project").click();
  await button(known, "Leave").click();
  await expect(known.getByRole("heading", { name: "Inbox" })).toBeVisible();
  await expect(page.getByText(founders.owner.email)).toBeHidden();

  await tab("Policy").click();
  await page.getByRole("group", { name: "Plan approvers" }).getByLabel("Second Reviewer").check();
  await page.getByLabel("Approvals needed").selectOption("1");
  await page.getByRole("switch", { name: "Authors may approve" }).click();
  await expect(page.getByText("No plan from Second Reviewer can be approved")).toBeVisible();
  await button(page, "Save policy").click();
  await expect.poll(savedPolicy).toMatchObject({ authorMayApprove: false, approvers: { plan: [expect.any(String)] } });

  await tab("Agents").click();
  await button(page, "New token").click();
  await fill(page, { "Token name": "Nightly job" });
  await button(page, "Create token").click();
  const token = await page.getByText(/^cs_/).textContent();
  await button(page, "Done").click();
  await expect(page.getByText(token)).toBeHidden();
  const script = clientFor(server.url, { authorization: `Bearer ${token}` });
  await script.agent.whoami.query();
  await button(page, "Revoke Nightly job").click();
  await button(page, "Revoke token").click();
  await expect(page.getByText("Nightly job")).toHaveCount(0);
  expect((await refusalOf(script.agent.whoami.query())).code).toBe("UNAUTHORIZED");
});
