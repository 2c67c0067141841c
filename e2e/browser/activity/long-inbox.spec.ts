import { expect, test } from "../../support/browser";

test("the inbox and Next go on past the first page", async ({ team, open }) => {
  const reviews = [];
  for (let number = 1; number <= 52; number++)
    reviews.push(await team.agent.api.plan.submit.mutate({ markdown: `# Plan ${number}` }));
  const [inbox, review] = [await open(team.owner, "/"), await open(team.owner, "/")];
  const rowsOf = (page) => page.getByRole("list", { name: "Waiting for you" }).getByRole("link");
  await expect(rowsOf(inbox)).toHaveCount(50);
  await rowsOf(review).first().click();
  await expect(review.getByRole("button", { name: "Approve", exact: true })).toBeVisible();

  for (const { id, digest } of reviews.slice(0, 50).reverse())
    await team.owner.api.review.decide.mutate({ id, digest, decision: "rejected" });
  await expect(rowsOf(inbox)).toHaveText([/Plan 51/, /Plan 52/]);
  await expect(review.getByRole("link", { name: /Next in your inbox/ })).toContainText("Plan 51");
});
