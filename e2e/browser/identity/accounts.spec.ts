import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { pairingCode } from "../../../src/lib/identity/pairing";
import { expect, forgetSession, test } from "../../support/browser";
import { button } from "../../support/review-page";
import { startServer } from "../../support/server";
import { clientFor, refusalOf, type Team } from "../../support/team";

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

const settingsOf = ({ projectId }: Team, tab: string) => `/projects/${projectId}/settings/${tab}`;
const savedPolicy = async ({ owner }: Team) => (await owner.api.account.me.query()).projects[0].policy;

async function invite(page: Page, role: string) {
  await button(page, "Invite").click();
  await page.getByRole("radio", { name: new RegExp(`^${role}`) }).check();
  await button(page, "Create link").click();
  const link = await page.getByText("/join#").textContent();
  await button(page, "Done").click();
  return link;
}

test("a policy's draft survives a reload, and says when it cannot be met", async ({ team, open }) => {
  const page = await open(team.owner, settingsOf(team, "policy"));
  await page.getByLabel("Approvals needed").selectOption("2");
  await page.getByRole("switch", { name: /Require an approved plan/ }).click();
  await page.reload();
  await expect(page.getByText(/^No plan.* can be approved/)).toBeVisible();
  await button(page, "Save policy").click();
  await expect(page.getByText("The policy is saved.")).toBeVisible();
  expect(await savedPolicy(team)).toMatchObject({ approvals: 2, requirePlan: true, authorMayApprove: true });
});

test("a policy names its approvers, and says whose plans they cannot approve", async ({ team, open }) => {
  const { id } = await team.addMember("Second Reviewer");
  const page = await open(team.owner, settingsOf(team, "policy"));
  await page.getByRole("group", { name: "Plan approvers" }).getByLabel("Second Reviewer").check();
  await page.getByRole("switch", { name: "Authors may approve" }).click();
  await expect(page.getByText("No plan from Second Reviewer can be approved")).toBeVisible();
  await button(page, "Save policy").click();
  await expect.poll(() => savedPolicy(team)).toMatchObject({ authorMayApprove: false, approvers: { plan: [id] } });
});

test("an invited person creates an account, and the policy can then be met", async ({ team, open, page: guest }) => {
  await team.owner.api.project.setPolicy.mutate({ projectId: team.projectId, approvals: 2 });
  const page = await open(team.owner, settingsOf(team, "policy"));
  await page.getByRole("navigation", { name: "Project settings" }).getByRole("link", { name: "Members" }).click();
  await guest.goto(await invite(page, "Reviewer"));
  await expect(page.getByRole("region", { name: "Open invitations" })).toBeVisible();
  await expect(page.getByText(/^No plan.* can be approved/)).toBeVisible();
  await fill(guest, {
    "Your name": "Second Reviewer",
    Email: `${randomUUID()}@example.com`,
    Password: "invited-password",
  });
  await button(guest, "Create account and join").click();
  await expect(guest.getByRole("navigation", { name: "Projects" })).toContainText("Storefront");
  await expect(page.getByLabel("Role of Second Reviewer")).toHaveValue("reviewer");
  await expect(page.getByText(/^No plan.* can be approved/)).toBeHidden();
  await expect(page.getByRole("region", { name: "Open invitations" })).toBeHidden();
});

test("somebody who has an account joins as a viewer, changes no policy, and leaves", async ({
  team,
  founders,
  open,
}) => {
  const page = await open(team.owner, settingsOf(team, "members"));
  const known = await open(founders.owner, await invite(page, "Viewer"));
  await button(known, "Join project").click();
  await expect(page.getByLabel(`Role of ${founders.owner.name}`, { exact: true })).toHaveValue("viewer");
  await expect(known.getByRole("heading", { name: "Inbox" })).toBeVisible();
  await known.goto(settingsOf(team, "policy"));
  await expect(known.getByLabel("Approvals needed")).toBeDisabled();
  await known.getByRole("link", { name: "General" }).click();
  await button(known, "Leave project").click();
  await button(known, "Leave").click();
  await expect(known.getByRole("heading", { name: "Inbox" })).toBeVisible();
  await expect(page.getByText(founders.owner.email)).toBeHidden();
});

test("a token is shown once, and works until it is revoked", async ({ team, open, server }) => {
  const page = await open(team.owner, settingsOf(team, "agents"));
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
