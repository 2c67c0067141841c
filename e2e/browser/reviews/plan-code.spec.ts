import { expect, PHONE, test } from "../../support/browser";
import { commitAll } from "../../support/harness";
import { connectSharing, numberedCode, submitFrom } from "../../support/plan-files";
import { button, dragOver, highlighted, outcomeOf, regionOf, thread } from "../../support/review-page";

const PLAN = `---
owner: payments
---

# Limit the rate

${"Requests arrive faster than the shop can answer them.\n\n".repeat(50)}
Change \`src/limits.ts:300-302\`, and create src/quota.ts. Do not touch \`README.md\`.

## Acceptance

\`\`\`sh
npm test
\`\`\`
`;

test("a long plan is summed up, and its code opens and takes comments", async ({ team, machine, open }) => {
  machine.write("src/limits.ts", numberedCode(600));
  commitAll(machine, "Add limits");
  await connectSharing(machine, team);
  const review = await submitFrom(machine, PLAN);
  const page = await open(team.owner, "/");
  await page.getByRole("link", { name: /Limit the rate.*2 min read/ }).click();

  const glance = regionOf(page, "At a glance");
  await glance.getByText("2 to change").click();
  await expect(glance.getByRole("list", { name: "Will create" })).toHaveText("src/quota.ts");
  await expect(glance.getByRole("list", { name: "Will change" })).toHaveText("src/limits.ts");
  await glance.getByText("1 check").click();
  await expect(regionOf(page, "Commands that will run")).toContainText("npm test");
  await expect(page.locator('.md a[data-state="new"]')).toHaveText("src/quota.ts");

  await expect(page.getByText("payments")).toBeHidden();
  await page.getByLabel("Front matter").click();
  await dragOver(page, "payments");
  await page.keyboard.press("c");
  await page.keyboard.type("Which team?");
  await button(page, "Start thread").click();
  await expect.poll(() => highlighted(page)).toEqual(["payments"]);

  const other = await submitFrom(machine, "# Log refusals\n\nEdit `src/limits.ts`.");
  await page.getByText("Another plan changes the same file").click();
  await expect(page.getByText("The open plan Log refusals also changes:src/limits.ts")).toBeVisible();
  await team.owner.api.review.decide.mutate({ id: other.id, digest: other.digest, decision: "rejected" });
  await expect(page.getByRole("link", { name: "Log refusals" })).toBeHidden();

  const link = page.getByRole("link", { name: "src/limits.ts:300-302" });
  await link.click();
  await expect(page.locator(".diff-named")).toHaveCount(3);
  await expect(page.locator(".diff-named .string").first()).toHaveText('"number 300"');
  await expect(page.getByText("line300")).toBeInViewport();
  const address = page.url();
  await page.goBack();
  await expect(link).toBeInViewport();
  await link.click();
  await button(page, "Back to the plan").click();
  await expect(link).toBeInViewport();
  // The arrow stepped back, so the file is ahead in the history and not behind.
  await page.goForward();
  await expect(page).toHaveURL(address);
  await page.goBack();

  const phone = await open(team.owner, address, PHONE);
  await phone.getByText("line301").tap();
  await phone.keyboard.type("This one is shared.");
  await button(phone, "Start thread").click();
  await expect(phone.getByRole("button", { name: "Open the thread on this line" })).toBeVisible();
  await thread(page, "This one is shared.").getByRole("link", { name: "Show the line" }).click();
  await expect(page.locator(".diff-named")).toContainText("line301");
  await thread(page, "Which team?").getByRole("button", { name: "Show the passage" }).click();
  await expect(page.locator(".md").getByText("payments")).toBeInViewport();

  await team.owner.api.review.decide.mutate({ id: review.id, digest: review.digest, decision: "change_requested" });
  const commit = machine.git("rev-parse", "--short=12", "HEAD").trim();
  expect((await outcomeOf(team, review)).feedback).toContain(
    `On src/limits.ts, line 301, at commit ${commit}:\n   > export const line301 = "number 301";\n   Project Owner: This one is shared.`,
  );

  // What is unknown is not new.
  machine.cutConnector();
  await expect(page.locator('.md a[data-state="new"]')).toHaveCount(0);
  await phone.reload();
  await expect(regionOf(phone, "File")).toContainText("The checkout is offline");
});
