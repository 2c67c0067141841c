// The server carries a request out, and the browser never hears so.
import type { Page } from "@playwright/test";
import { expect, test } from "../../support/browser";
import { button } from "../../support/review-page";

const loseAnswer = (page: Page, procedure: string) =>
  page.route(`**/trpc/${procedure}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });

test("a task, a draft and a project are made once, and a draft's changes show as done", async ({ team, open }) => {
  const { projectId, owner } = team;
  const page = await open(owner, `/projects/${projectId}/board`);
  const advice = page.getByText("try again");
  async function pressTwice(name: string, procedure: string) {
    await loseAnswer(page, procedure);
    await button(page, name).click();
    await expect(advice).toBeVisible();
    await button(page, name).click();
    await expect(button(page, name)).toBeHidden();
  }

  await button(page, "New task").first().click();
  await page.getByLabel("Title").fill("Retire coupons");
  await pressTwice("Create task", "task.create");
  expect((await owner.api.task.list.query({ projectId })).items).toHaveLength(1);

  await page.goto(`/projects/${projectId}/harness/feedback`);
  await page.getByRole("link", { name: "New draft" }).click();
  await page.getByLabel("Title").fill("The gate hangs");
  await page.getByLabel("Problem").fill("It never opens.");
  await pressTwice("Save and review", "issue.draft");
  expect((await owner.api.review.list.query({ projectId })).items).toHaveLength(1);

  const problem = page.getByRole("region", { name: "Problem" });
  await button(page, "Edit").click();
  await page.getByLabel("Problem").fill("It never opens on 10.20.30.40.");
  await loseAnswer(page, "issue.edit");
  await button(page, "Save").click();
  await expect(problem).toContainText("10.20.30.40");
  await loseAnswer(page, "issue.redact");
  await button(page, "Redact all").click();
  await expect(problem).not.toContainText("10.20.30.40");
  await expect(advice).toBeHidden();

  await button(page, "New project").click();
  await page.getByLabel("Project name").fill("Warehouse");
  await pressTwice("Create project", "project.create");
  expect((await owner.api.account.me.query()).projects).toHaveLength(2);
});
