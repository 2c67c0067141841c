import { expect, PHONE, test } from "../../support/browser";
import { faultsOf } from "../../support/faults";

test("an owner adds a rule, and the review shows its findings and whose approval is missing", async ({
  team,
  open,
}) => {
  const lead = await team.addMember("Security Lead");
  const page = await open(team.owner, `/projects/${team.projectId}/settings/rules`);
  await page.getByRole("button", { name: "Add a rule" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Paths", { exact: true }).fill("!src/auth");
  await dialog.getByLabel("Security Lead").check();
  await page.reload();
  await dialog.getByRole("button", { name: "Save rule" }).click();
  await expect(dialog.getByRole("alert")).toContainText("cannot be negated");
  await dialog.getByLabel("Paths", { exact: true }).fill("src/auth\n\n *.sql ");
  await dialog.getByRole("button", { name: "Save rule" }).click();
  await expect(page.getByText("1 approval from Security Lead, not counting authors.")).toBeVisible();

  const token = `ghp_${btoa("not a real key, only its shape").slice(0, 36)}`;
  const plan = (last: string) => `# Move sessions\n\nEdit \`src/auth/login.ts\`.\n\n${"A step.\n\n".repeat(60)}${last}`;
  const { id, taskId } = await team.agent.api.plan.submit.mutate({ markdown: plan(`Test with ${token}`) });
  const phone = await open(lead, `/reviews/${id}`, PHONE);
  const findings = phone.getByRole("region", { name: "Findings" });
  await expect(findings).toContainText("This line holds a credential (GitHub token).");
  await expect(phone.getByRole("button", { name: "Approve" })).toBeDisabled();
  expect(await faultsOf(phone)).toEqual([]);
  await findings.getByRole("button", { name: "Show" }).first().click();
  await expect(phone.getByText("Test with [REDACTED GitHub token")).toBeInViewport();

  await team.agent.api.plan.submit.mutate({ markdown: plan("Test it."), taskId });
  await page.goto(`/reviews/${id}`);
  await page.getByRole("button", { name: "Approve" }).click();
  const status = phone.getByRole("region", { name: "Status" });
  await expect(status).toContainText("Project Owner approved");
  await expect(status).toContainText("The rule for src/auth needs 1 approvalFrom you.");
  await phone.getByRole("button", { name: "Approve" }).click();
  await expect(page.getByRole("region", { name: "Status" })).toContainText("Approved");
});
