import type { Page } from "@playwright/test";
import { expect, test } from "../../support/browser";
import { createTeam, signIn } from "../../support/team";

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

test("drafts go with a lost project, and all of them with a sign-out from another device", async ({
  server,
  team,
  open,
}) => {
  const member = await team.addMember();
  const teams = { lost: team, kept: await createTeam(server, { owner: member }) };
  const page = await open(member, "/");
  for (const [name, { agent }] of Object.entries(teams)) {
    await page.goto((await agent.api.plan.submit.mutate({ markdown: "# Plan" })).url);
    await page.getByRole("textbox", { name: "Comment" }).fill(`${name} words`);
  }
  expect(await storageOf(page)).toContain("lost words");
  await team.owner.api.member.remove.mutate({ projectId: team.projectId, userId: member.id });
  await expect.poll(() => storageOf(page)).not.toContain("lost words");
  expect(await storageOf(page)).toContain("kept words");

  await (await signIn(server.url, member)).api.device.signOutOthers.mutate();
  await expect(page).toHaveURL(/sign-in/);
  await page.waitForLoadState();
  expect(await storageOf(page)).not.toContain("draft:");
});
