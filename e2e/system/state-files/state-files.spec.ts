import { readFileSync } from "node:fs";
import { taskFileOf } from "../../../src/lib/state-files/devflow/format";
import { yamlOf } from "../../../src/lib/state-files/yaml";
import { expect, test } from "../../support/browser";
import { faultsOf } from "../../support/faults";
import { AGENT_STATE, itemOf, jsonText, taskAtGate } from "../../support/state";

test("a checkout's state files are followed live, and a decision goes back", async ({ team, machine, open }) => {
  await machine.connect(team.agent);
  const page = await open(team.owner, `/projects/${team.projectId}/board/workbench`);
  await expect(page.getByText("No workbench yet")).toBeVisible();
  machine.write("agent_state.json", jsonText(AGENT_STATE));
  machine.write("task_board.json", jsonText([itemOf(1)]));
  await expect(page.getByRole("region", { name: "To do" })).toContainText("form 1");
  await machine.cli(["state", "update", "--task", "T-001", "status=in_progress"]);
  await expect(page.getByRole("region", { name: "In progress" })).toContainText("Active");
  machine.write("task_board.json", "[{");
  await expect(page.getByText("task_board.json is not valid")).toBeVisible();
  await expect(page.getByRole("region", { name: "In progress" })).toContainText("form 1");
  expect(await faultsOf(page)).toEqual([]);

  await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: "Board" }).click();
  const text = yamlOf(taskAtGate());
  machine.write(taskFileOf("cart"), text);
  await page.getByRole("link", { name: /Add the cart/ }).click();
  await expect(page.getByText("This mirrors")).toBeVisible();
  machine.write(taskFileOf("cart"), text.replace("revision: 5", "revision: 6"));
  await expect(page.getByText("This is the last good state")).toContainText("/revision");
  await page.getByRole("link", { name: "Open the review" }).click();
  await page.getByRole("button", { name: "Approve", exact: true }).click();
  await expect(page.getByText("Approved by").first()).toBeVisible();
  await page.goBack();
  await expect(page.getByText("The decision is not in the file yet")).toBeVisible();
  machine.write(taskFileOf("cart"), text);
  await expect(page.getByText("decision is in the file, and takes effect")).toBeVisible();

  await page.getByRole("button", { name: "More" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: /YAML/ }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toContain("status: executing");
});

test("the set-up interview is resumed, and asks again once a setting has changed", async ({ team, open }) => {
  const { owner, projectId } = team;
  const page = await open(owner, `/projects/${projectId}/settings/setup`);
  const save = () => page.getByRole("button", { name: "Save and continue" }).click();
  await save();
  await expect(page.getByRole("radio", { name: /^No/ })).toBeFocused();
  await page.getByRole("radio", { name: /^Yes/ }).check();
  await save();
  await page.getByLabel("Acceptance commands").fill("npm test");
  await page.reload();
  await expect(page.getByLabel("Acceptance commands")).toHaveValue("npm test");
  await save();
  await expect(page.getByRole("radio", { name: /Our own files/ })).toBeChecked();
  await save();
  await page.getByLabel("Model", { exact: true }).fill("not a model");
  await save();
  await expect(page.getByText("Use an alias")).toBeVisible();
  await page.getByLabel("Model", { exact: true }).fill("opus");
  await save();
  await page.getByLabel("GitHub repository").press("Enter");
  await expect(page.getByText("This project is set up")).toBeVisible();

  await owner.api.project.setPolicy.mutate({ projectId, requirePlan: false });
  await expect(page.getByText("The answer was “Yes”")).toBeVisible();
  await expect(page.getByText("5 of 6")).toBeVisible();
});
