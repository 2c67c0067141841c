import type { Page } from "@playwright/test";
import { expect, test } from "../support/browser";

const SECRET = "okapi-4711-quagga";
const storageOf = (page: Page) => page.evaluate(() => JSON.stringify(localStorage));

test("an erased secret leaves the drafts of open and closed tabs, and signing out drops the rest", async ({
  team,
  open,
}) => {
  const { id } = await team.agent.api.plan.submit.mutate({ markdown: `# Rotate\n\nUse ${SECRET} today.` });
  const page = await open(team.owner, `/reviews/${id}?edit`);
  const editor = page.getByLabel("Markdown source");
  await editor.click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(" My words.");
  const closed = await open(await team.addMember(), `/reviews/${id}`);
  await closed.getByRole("textbox", { name: "Comment" }).fill(`Is ${SECRET} live?`);
  await closed.goto("/healthz");

  await team.owner.api.erasure.eraseText.mutate({ projectId: team.projectId, text: SECRET });
  await expect(editor).toContainText("Use [erased] today. My words.");
  await editor.press("ControlOrMeta+z");
  await expect(editor).toContainText("Use [erased] today. My words.");
  expect(await storageOf(page)).not.toContain(SECRET);

  await closed.goto("/");
  await expect.poll(() => storageOf(closed)).toContain("Is [erased] live?");
  await closed.getByRole("button", { name: /Second Reviewer/ }).click();
  await closed.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(closed).toHaveURL(/sign-in/);
  await closed.waitForLoadState();
  expect(await storageOf(closed)).not.toContain("draft:");
});
