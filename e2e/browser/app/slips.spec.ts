// A stray key or click, a typing error or a lost connection changes nothing, and is not taken for something else.
import type { Page } from "@playwright/test";
import { pairingCode } from "../../../src/lib/identity/pairing";
import { expect, test } from "../../support/browser";
import { clientFor } from "../../support/team";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const heading = (page: Page, name: string) => page.getByRole("heading", { name, exact: true });

test("a key in a list changes no role, assignee or risk until it is confirmed", async ({ team, open }) => {
  const { owner, projectId } = team;
  const member = await team.addMember("Onlooker", "viewer");
  const roleOf = async () => (await member.api.account.me.query()).projects[0].role;
  const page = await open(owner, `/projects/${projectId}/settings/members`);
  const role = page.getByLabel("Role of Onlooker");
  await role.press("Home");
  await expect(heading(page, "Make Onlooker an owner?")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(role).toHaveValue("viewer");
  expect(await roleOf()).toBe("viewer");
  await role.selectOption("reviewer");
  await button(page, "Make reviewer").click();
  await expect.poll(roleOf).toBe("reviewer");

  const { id } = await owner.api.task.create.mutate({ projectId, title: "Cart", risk: "high", assigneeId: owner.id });
  const stored = () => owner.api.task.get.query({ id });
  await page.goto(`/tasks/${id}`);
  const [assignee, risk] = [page.getByLabel("Assignee"), page.getByLabel("Risk")];
  await assignee.press("Home");
  await expect(button(page, "Save")).toBeVisible();
  await assignee.press("Escape");
  await expect(assignee).toHaveValue(owner.id);
  await risk.press("Home");
  await risk.press("ArrowDown");
  expect(await stored()).toMatchObject({ risk: "high", assigneeId: owner.id });
  await risk.press("Enter");
  await expect.poll(stored).toMatchObject({ risk: "medium", assigneeId: owner.id });
  await assignee.selectOption("");
  await expect.poll(stored).toMatchObject({ assigneeId: null });
});

test("a click outside closes only a dialog with nothing to lose", async ({ team, open }) => {
  const page = await open(team.owner, `/projects/${team.projectId}/settings/agents`);
  const clickOutside = () => page.mouse.click(5, 5);
  await button(page, "New token").click();
  await clickOutside();
  await expect(page.getByRole("dialog")).toBeHidden();

  await button(page, "New token").click();
  await page.getByLabel("Token name").fill("Nightly job");
  await clickOutside();
  await expect(page.getByLabel("Token name")).toBeFocused();
  await button(page, "Create token").click();
  await expect(page.getByText(/^cs_/)).toBeVisible();
  await clickOutside();
  await button(page, "Done").click();
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("a mistyped pairing code is not called confirmed, and can be typed again", async ({ team, open, server }) => {
  const token = `cs_${"m".repeat(43)}`;
  const page = await open(team.owner, "/connect");
  async function enter(code: string) {
    await page.getByLabel("Code").fill(code);
    await button(page, "Continue").click();
    await page.getByLabel("Name of this connection").fill("Laptop");
    await button(page, "Connect").click();
    await expect(heading(page, "Not connected yet")).toBeVisible();
  }
  await page.clock.install();
  await enter("0000-0000-0000");
  await page.clock.fastForward(5_000);
  await expect(heading(page, "No terminal has picked this code up")).toBeVisible();
  await page.getByRole("link", { name: "Enter the code again" }).click();
  await enter(pairingCode(token));
  await clientFor(server.url, { authorization: `Bearer ${token}` }).pairing.claim.mutate();
  await expect(heading(page, "Connected")).toBeVisible();
});

test("a link or a code that could not be checked is not called wrong", async ({ team, page }) => {
  const { url } = await team.owner.api.invitation.create.mutate({ projectId: team.projectId, role: "viewer" });
  await page.route("**/link.inspect", (route) => route.abort(), { times: 1 });
  await page.goto(url);
  await expect(heading(page, "Your link could not be checked")).toBeVisible();
  await button(page, "Try again").click();
  await expect(button(page, "Create account and join")).toBeVisible();

  const { code } = await team.owner.api.device.createCode.mutate();
  await page.route("**/signIn.inspectCode", (route) => route.abort(), { times: 1 });
  await page.goto(new URL(`/sign-in/code#${code}`, url).href);
  await expect(page.getByText("Countersign cannot be reached")).toBeVisible();
  await expect(page.getByLabel("Code")).not.toHaveAttribute("aria-invalid");
  await button(page, "Continue").click();
  await expect(heading(page, "Sign in as Project Owner?")).toBeVisible();
});
