import { expect, PHONE, test } from "../../support/browser";
import { faultsOf } from "../../support/faults";

test("an owner joins a fork to its original, and separates it again", async ({ team, open }) => {
  for (const remote of ["github.com/acme/shop", "github.com/someone/shop"]) {
    const identity = { root: "a".repeat(40), remote };
    const target = { machine: "laptop", repository: "clone", worktree: "/clone", identity };
    await team.agent.api.session.report.mutate({ sessionId: remote, event: "started", target });
  }
  const page = await open(team.owner, `/projects/${team.projectId}/settings/agents`, PHONE);
  await page.getByRole("button", { name: "Join shop (someone) to another" }).click();
  await page.getByLabel("Same repository as").selectOption("shop");
  await page.getByRole("button", { name: "Join", exact: true }).click();
  await expect(page.getByText("joined to shop")).toBeVisible();
  expect(await faultsOf(page)).toEqual([]);
  await page.getByRole("button", { name: "Separate shop (someone)" }).click();
  await expect(page.getByRole("button", { name: "Join shop (someone) to another" })).toBeVisible();
});
