import { expect, PHONE, test } from "../../support/browser";
import { bar, button, commentBox, status, submit, thread } from "../../support/review-page";

const PLAN = "# Limits\n\nAllow five requests a minute.\n\nRun the tests.";

test("a reviewer asks the agent, sees the answer, and accepts their own suggestion", async ({ team, open }) => {
  const { api } = team.agent;
  const { id, digest, path } = await submit(team, PLAN);
  const reviewer = await team.addMember();
  const page = await open(reviewer, path, PHONE);
  await commentBox(page).fill("Why five?");
  await button(page, "Ask the agent").click();
  const question = thread(page, "Why five?");
  await expect(question).toContainText("No agent is waiting.");
  const { questions } = await api.review.wait.mutate({ id, takesQuestions: true });
  await expect(question).toContainText("Sent.");
  await api.review.acknowledge.mutate({ id, digest, questionIds: questions.ids });
  await expect(question).toContainText("The agent has received this.");
  await expect(status(page)).toContainText("The agent was asked");
  await api.comment.reply.mutate({ questionId: questions.ids[0], text: "It was a guess." });
  await expect(question).toContainText(/The agent has answered.*It was a guess/);
  await expect(status(page)).toContainText("The agent answered");

  await reviewer.api.comment.add.mutate({ reviewId: id, body: "", quote: "five", suggestion: "ten" });
  await button(page, "Apply and approve").click();
  expect((await api.review.wait.mutate({ id })).approved.content).toContain("Allow ten");
});

test("the cost of an edit is said first, and so is an edit that the agent dropped", async ({ team, open }) => {
  await team.owner.api.project.setPolicy.mutate({ projectId: team.projectId, authorMayApprove: false });
  const reviewer = await team.addMember();
  const { id, path } = await submit(team, PLAN);
  await reviewer.api.comment.add.mutate({ reviewId: id, body: "", quote: "five", suggestion: "ten" });
  const page = await open(reviewer, `${path}?edit`);
  const cost = /You become an author, so you cannot approve it.\s*Too few people will be left/;
  await expect(page.locator("#reader")).toContainText(cost);
  await button(page, "Cancel").click();
  await button(page, "Apply").click();
  await expect(page.getByRole("dialog")).toContainText(cost);
  await expect(button(page, "Apply and approve")).toHaveCount(0);
  await button(page, "Ask the author").click();

  const author = await open(team.owner, path);
  await expect(thread(author, "could you apply this?")).toBeVisible();
  await button(author, "Apply").click();
  await expect(page.locator(".md ins")).toHaveText(["ten"]);
  await submit(team, `${PLAN} All of them.`);
  await expect(page.getByText("some of what Project Owner changed in version 2")).toBeVisible();
});

test("an author is told first that their approval leaves a risky plan pending", async ({ team, open }) => {
  const { owner, projectId } = team;
  await owner.api.project.choosePolicy.mutate({ projectId, preset: "by_risk" });
  const reviewer = await team.addMember();
  const { id, path } = await submit(team, `${PLAN} Edit \`src/auth/limits.ts\`.`);
  await owner.api.comment.add.mutate({ reviewId: id, body: "", quote: "five", suggestion: "ten" });
  await reviewer.api.comment.add.mutate({ reviewId: id, body: "", quote: "minute", suggestion: "day" });
  const [page, teammate] = [await open(owner, path, PHONE), await open(reviewer, path)];
  await expect(bar(page)).toContainText("If you approve, it still needs a teammate.");
  await expect(button(teammate, "Apply")).toHaveCount(2);
  await expect(bar(teammate)).not.toContainText("teammate");
  // It would leave nobody to approve.
  await expect(button(teammate, "Apply and approve")).toHaveCount(0);

  await button(page, "Approve").tap();
  await expect(bar(page)).toContainText("You have approved. It still needs a teammate.");
  await button(page, "Apply and approve").tap();
  const costs = page.getByRole("dialog").getByRole("listitem");
  await expect(costs).toHaveText(["It stays pending until a teammate approves it too."]);
});
