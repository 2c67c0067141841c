import { expect, forgetSession, PHONE, test } from "../../support/browser";
import { faultsOf } from "../../support/faults";
import { startIdentityProvider } from "../../support/identity-provider";
import { startServer } from "../../support/server";
import { createTeam, signIn } from "../../support/team";

test("a phone on plain HTTP signs in by code, approves, and is signed out at once", async ({ team, open, server }) => {
  const review = await team.agent.api.plan.submit.mutate({ markdown: "# Add a cart" });
  const laptop = await open(team.owner, "/account/devices");
  await laptop.getByRole("button", { name: "Add a device" }).click();
  await expect(laptop.getByText("A phone cannot reach this address")).toBeVisible();
  await expect(laptop.getByRole("img", { name: "QR code" })).toHaveCount(0);
  const code = await laptop.getByText(/^\w{4}-\w{4}-\w{4}$/).textContent();

  const lan = server.url.replace("localhost", "desk.internal");
  const phone = await open(team.owner, `${lan}/reviews/${review.id}`, PHONE);
  expect(await phone.evaluate(() => isSecureContext)).toBe(false);
  await phone.getByRole("link", { name: "Use a code from another device" }).tap();
  await phone.getByLabel("Code").fill("0000-0000-0000");
  await phone.getByRole("button", { name: "Continue" }).tap();
  await expect(phone.getByText("This code is wrong")).toBeVisible();
  await phone.getByLabel("Code").fill(code.toLowerCase());
  await phone.getByRole("button", { name: "Continue" }).tap();
  await phone.getByRole("button", { name: "Sign in", exact: true }).tap();
  await expect(laptop.getByRole("dialog")).toContainText("is signed in");

  await phone.getByLabel("Comment", { exact: true }).fill("Fine.");
  await phone.getByRole("button", { name: "Approve", exact: true }).tap();
  expect((await team.agent.api.review.wait.mutate({ id: review.id, waitMs: 15_000 })).state).toBe("approved");

  await phone.goto(`${lan}/account/devices`);
  await expect(phone.getByText("Passkeys need HTTPS").first()).toBeAttached();
  await phone.getByRole("button", { name: "Add a device" }).tap();
  await expect(phone.getByRole("img", { name: "QR code" })).toBeVisible();
  expect(await faultsOf(phone)).toEqual([]);
  const next = await phone.getByText(/^\w{4}-\w{4}-\w{4}$/).textContent();
  const tablet = await open(team.owner, `${lan}/sign-in/code#${next}`, PHONE);
  await expect(tablet.getByRole("heading", { name: "Sign in as Project Owner?" })).toBeVisible();

  await laptop.getByRole("button", { name: "Done" }).click();
  await laptop.getByRole("button", { name: /^Sign out / }).click();
  await expect(phone).toHaveURL(/\/sign-in\?next=/);
});

test("an invited person joins by single sign-on, adds a passkey and signs in with it", async ({ page }) => {
  const provider = await startIdentityProvider();
  const server = await startServer({ env: provider.env });
  try {
    provider.admit(server.url);
    provider.person = { sub: "invited", email: "invited@example.com", name: "Invited Reviewer" };
    const { owner, projectId } = await createTeam(server);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("WebAuthn.enable");
    const options = { hasResidentKey: true, hasUserVerification: true, isUserVerified: true };
    await devtools.send("WebAuthn.addVirtualAuthenticator", {
      options: { protocol: "ctap2", transport: "internal", ...options },
    });
    const press = (name: string | RegExp) => page.getByRole("button", { name, exact: true }).click();
    async function signInAgain(button: string) {
      await forgetSession(page);
      await page.goto(`${server.url}/account/devices`);
      await press(button);
    }

    await page.goto(`${server.url}/account/devices`);
    await press("Continue with Example ID");
    await expect(page.getByText("No account is linked to that identity")).toBeVisible();
    await page.goto((await owner.api.invitation.create.mutate({ projectId, role: "reviewer" })).url);
    await press("Join with Example ID");
    await expect(page.getByRole("heading", { name: "Inbox" })).toBeVisible();

    await page.goto(`${server.url}/account/devices`);
    await press("Unlink");
    await expect(page.getByText("your only way to sign in")).toBeVisible();
    await press("Add a passkey");
    await expect(page.getByRole("button", { name: /^Remove the passkey/ })).toBeVisible();
    await press("Unlink");
    await expect(page.getByText("Not linked")).toBeVisible();

    await signInAgain("Use a passkey");
    await press("Link");
    await expect(page.getByText("You can sign in with Example ID")).toBeVisible();
    await press(/^Remove the passkey/);
    await press("Remove passkey");
    await expect(page.getByText("None yet")).toBeVisible();
    await signInAgain("Use a passkey");
    await expect(page.getByText("That passkey has been removed")).toBeVisible();

    await press("Continue with Example ID");
    await press("Add a passkey");
    await expect(page.getByRole("button", { name: /^Remove the passkey/ })).toBeVisible();
    await page.goto((await server.operate("reset-password", "invited@example.com")).stdout.trim());
    await page.getByLabel("New password").fill("a-new-password");
    await press("Set password");
    await expect(page.getByRole("heading", { name: "Inbox" })).toBeVisible();
    await page.goto(`${server.url}/account/devices`);
    await expect(page.getByText("None yet")).toBeVisible();
    await expect(page.getByText("Not linked")).toBeVisible();
  } finally {
    await Promise.all([server.stop(), provider.stop()]);
  }
});

test("Add a device goes on showing its code when somebody signs in another way", async ({ team, open, server }) => {
  const page = await open(team.owner, "/account/devices");
  await page.getByRole("button", { name: "Add a device" }).click();
  const code = page.getByText(/^\w{4}-\w{4}-\w{4}$/);
  await expect(code).toBeVisible();
  await signIn(server.url, team.owner);
  await expect(page.locator('[aria-label^="Sign out "]')).toBeAttached();
  await page.mouse.click(5, 5);
  await expect(code).toBeVisible();
  await team.owner.api.device.createCode.mutate();
  await expect(page.getByText("another tab made a new one")).toBeVisible();
});
