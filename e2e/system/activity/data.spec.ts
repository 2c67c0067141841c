import { readFileSync } from "node:fs";
import { expect, PHONE, test } from "../../support/browser";
import { faultsOf } from "../../support/faults";

test("an owner erases a plan, a comment and a member, and exports what is left", async ({ team, open }) => {
  const reviewer = await team.addMember();
  const review = await team.agent.api.plan.submit.mutate({ markdown: "# Rotate zebrafish\n\nUse zebrafish today." });
  for (const body of ["Is zebrafish live?", "This stays. okapi-4711"])
    await reviewer.api.comment.add.mutate({ reviewId: review.id, body });
  const theirs = await open(reviewer, `/reviews/${review.id}`);
  await expect(theirs.getByText("Use zebrafish today.")).toBeVisible();
  const menu = { name: "More actions" };
  await expect(theirs.getByRole("button", menu)).toHaveCount(0);

  const page = await open(team.owner, `/reviews/${review.id}`, PHONE);
  await page.getByRole("button", { name: "Details" }).click();
  await page.getByRole("button", menu).click();
  await page.getByRole("menuitem", { name: "Erase text" }).click();
  await page.getByRole("checkbox", { name: "Version 1" }).check();
  await page.getByRole("checkbox", { name: "zebrafish" }).check();
  await expect(page.getByText("This withdraws the review")).toBeVisible();
  expect(await faultsOf(page)).toEqual([]);
  await page.getByRole("button", { name: "Erase permanently" }).click();
  for (const each of [page, theirs]) {
    await expect(each.getByText("This version has been erased.")).toBeVisible();
    await expect(each.getByText("zebrafish")).toHaveCount(0);
  }

  await page.goto(`/projects/${team.projectId}/settings/data`);
  await page.getByLabel("Secret to erase").fill("okapi-4711");
  await page.getByRole("button", { name: "Find…" }).click();
  await page.getByRole("button", { name: "Erase permanently" }).click();
  await expect(page.getByText("Now change the secret")).toBeVisible();
  await page.getByLabel("Member to erase").selectOption(reviewer.id);
  await page.getByRole("button", { name: "Erase…" }).click();
  await page.getByRole("button", { name: "Erase permanently" }).click();
  await expect(page.getByText("Erased, with their account.")).toBeVisible();
  await expect(theirs).toHaveURL(/sign-in/);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByLabel("Download Markdown").click()]);
  const exported = readFileSync(await download.path(), "utf8");
  expect(exported).toMatch(/Erased member.*\n\n> This stays\./);
  expect(exported).not.toMatch(/zebrafish|okapi|Second Reviewer/);
});
