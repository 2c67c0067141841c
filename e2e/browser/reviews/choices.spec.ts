import { pairingCode } from "../../../src/lib/identity/pairing";
import { expect, test } from "../../support/browser";

test("only the options that were chosen are ticked, whatever their labels hold", async ({ team, open }) => {
  const options = ["Lint", "Unit and E2E", "Lint, Unit and E2E"].map((label) => ({ label }));
  const questions = ["On each commit?", "Nightly?"].map((question) => ({ question, multiSelect: true, options }));
  const { id } = await team.agent.api.question.ask.mutate({ questions });
  const page = await open(team.owner, `/reviews/${id}`);
  const [first, second] = questions.map(({ question }) => page.getByRole("group", { name: question }));
  await first.getByRole("button", { name: "Lint, Unit and E2E" }).click();
  for (const name of ["Lint", "Unit and E2E"]) await second.getByRole("button", { name, exact: true }).click();
  await page.getByRole("button", { name: "Answer", exact: true }).click();
  await expect(first).toContainText("Answer: Lint, Unit and E2E");
  await expect(first.getByRole("button", { pressed: true })).toHaveText(["Lint, Unit and E2E"]);
  await expect(second.getByRole("button", { pressed: true })).toHaveText(["Lint", "Unit and E2E"]);
});

test("connecting suggests a mode only to somebody who has not chosen one", async ({ team, open }) => {
  const page = await open(team.owner, `/connect?code=${pairingCode(team.projectId)}&name=Laptop`);
  await expect(page.getByRole("radio", { name: /^Accept edits/ })).toBeChecked();
  const account = await open(team.owner, "/account");
  await account.getByRole("radio", { name: /^Set no mode/ }).click();
  await expect(page.getByRole("radio", { name: /^Set no mode/ })).toBeChecked();
  await page.getByRole("button", { name: "Connect" }).click();
  await expect(page.getByText("Waiting for your terminal")).toBeVisible();
  expect((await team.owner.api.account.me.query()).user.approvalMode).toBeNull();
});
