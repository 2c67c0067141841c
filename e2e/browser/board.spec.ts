import { readFileSync } from "node:fs";
import { stringify } from "yaml";
import { expect, PHONE, test } from "../support/browser";
import { faultsOf } from "../support/faults";
import { assure, commit, decideFor, PLAN } from "../support/tasks";

const regionOf = (page, name: string) => page.getByRole("region", { name, exact: true });
const button = (page, name: string) => page.getByRole("button", { name, exact: true });

async function choose(page, menu: string, item: string) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item }).click();
}

test("the board follows its tasks with exact totals, and keeps its filters in the address", async ({ team, open }) => {
  const { projectId, owner } = team;
  const { task } = owner.api;
  const ids = [];
  for (let number = 1; number <= 30; number++)
    ids.push((await task.create.mutate({ projectId, title: `Item ${number}.` })).id);
  const page = await open(owner, "/account");
  const requests = [];
  page.on("request", (request) => request.url().includes("/api/trpc") && requests.push(request.url()));
  await page.goto(`/projects/${projectId}/board`);
  const [backlog, blocked] = [regionOf(page, "Backlog"), regionOf(page, "Blocked")];
  await expect(backlog.getByRole("heading")).toHaveText("Backlog 30");
  await expect(backlog.getByRole("link")).toHaveCount(20);

  await task.block.mutate({ id: ids[29], reason: "No <b>key</b>" });
  await team.agent.api.plan.submit.mutate({ markdown: PLAN, taskId: ids[28] });
  await expect(regionOf(page, "Waiting for people").getByRole("link")).toHaveText([/Item 29.*Awaiting approval/]);
  await expect(blocked.getByRole("link")).toHaveText([/Item 30.No <b>key<\/b>/]);
  await expect(backlog.getByRole("heading")).toHaveText("Backlog 28");
  expect(requests).toEqual([]);

  // This one was counted, but never loaded.
  await task.block.mutate({ id: ids[0], reason: "No budget" });
  await expect(blocked.getByRole("heading")).toHaveText("Blocked 2");
  await expect(backlog.getByRole("heading")).toHaveText("Backlog 27");
  await backlog.getByRole("button", { name: "Show more" }).scrollIntoViewIfNeeded();
  await expect(backlog.getByRole("link")).toHaveCount(27);

  await page.keyboard.press("c");
  await page.getByLabel("Title").fill("Retire coupons");
  await page.getByRole("dialog").getByLabel("Risk").selectOption("High");
  await page.reload();
  await button(page, "New task").click();
  await button(page, "Create task").click();
  await expect(backlog.getByRole("link").first()).toHaveText(/Retire coupons.*High risk/);

  // A card moves by drag and by keyboard, and only where the lifecycle leads.
  const card = page.getByRole("link", { name: "Retire coupons" });
  await card.dragTo(regionOf(page, "Done"));
  await card.dragTo(regionOf(page, "Shaping"));
  await expect(regionOf(page, "Shaping").getByRole("link")).toHaveText([/Retire coupons.*Intake/]);
  await card.press("m");
  await button(page, "Block task… Blocked").press("Enter");
  await page.getByLabel("Reason").fill("Ask sales");
  await button(page, "Block task").click();
  await expect(blocked.getByRole("link").first()).toBeFocused();
  await page.getByLabel("Sort").selectOption("oldest");
  await expect(blocked.getByRole("link")).toHaveText([/Item 30/, /Item 1\./, /Retire coupons.*Ask sales/]);
  await card.dragTo(regionOf(page, "Shaping"));
  await expect(blocked.getByRole("heading")).toHaveText("Blocked 2");

  await page.getByLabel("Search tasks").fill("item 0.");
  await expect(page).toHaveURL(/search=item\+0/);
  await page.getByRole("link", { name: "Table" }).click();
  await expect(page.getByRole("columnheader", { name: "3 tasks" })).toBeVisible();
  await page.getByLabel("Column").selectOption("Blocked");
  await page.reload();
  await expect(page.getByRole("table").getByRole("link")).toHaveText(["Item 30."]);
  await task.resume.mutate({ id: ids[29] });
  await button(page, "Clear filters").click();
  await expect(page.getByRole("columnheader", { name: "31 tasks" })).toBeVisible();
  await expect(page.getByLabel("Search tasks")).toHaveValue("");

  const phone = await open(await team.addMember("Viewer", "viewer"), `/projects/${projectId}/board`, PHONE);
  const cards = phone.getByRole("main").getByRole("listitem");
  await expect(cards).toHaveText([/Item 29/]);
  await expect(phone.getByRole("button", { name: /^(New task|Move)/ })).toHaveCount(0);
  await button(phone, "Blocked 1").click();
  await cards.getByText("Item 1.").click();
  await expect(phone.getByRole("alert").getByText("No budget")).toBeVisible();
  await expect(phone.getByRole("button", { name: /^(Edit|Move|Resume)$/ })).toHaveCount(0);
});

test("the board and the task show what its agent does, and whether that keeps to the plan", async ({ team, open }) => {
  const { session, plan, outcome, handOff } = team.agent.api;
  const target = { machine: "laptop", repository: "shop", worktree: "/shop", branch: "cart" };
  const source = { sessionId: "first", target };
  const page = await open(team.owner, `/projects/${team.projectId}/board`);
  await expect(page.getByText("No tasks yet")).toBeVisible();
  const { taskId } = await plan.submit.mutate({ markdown: "# Add a cart\n\nEdit `src/cart.ts`.", ...source });
  await decideFor(team, taskId, "approved");
  await session.report.mutate({ event: "prompted", role: "coder", ...source });
  const report = (...paths: string[]) =>
    outcome.report.mutate({ taskId, branch: "cart", files: paths.map((path) => ({ path, change: "added" as const })) });
  const card = page.getByRole("link", { name: "Add a cart" });
  await report("src/cart.ts");
  await expect(card).toHaveText(/Agent: working.*Files as planned/);
  await report("src/cart.ts", "deploy.sh");
  await expect(card).toContainText("1 of 2 unplanned");

  await page.getByRole("link", { name: "Agents 1" }).click();
  await regionOf(page, "At work").getByRole("link", { name: "Add a cart" }).click();
  await expect(regionOf(page, "Sessions")).toContainText("coder");
  await expect(regionOf(page, "Files compared with the plan").getByRole("listitem").first()).toHaveText(
    "deploy.shUnplanned",
  );
  await handOff.record.mutate({ taskId, to: "architect" });
  await expect(page.getByRole("img", { name: "The task is with the Architect." })).toBeVisible();

  // The count was against a plan that is no longer the approved one.
  await page.goto(`/projects/${team.projectId}/board`);
  await expect(card).toContainText("1 of 2 unplanned");
  await plan.submit.mutate({ markdown: "# Add a cart\n\nEdit `src/cart.ts` and `deploy.sh`.", taskId, ...source });
  await decideFor(team, taskId, "approved");
  await expect(regionOf(page, "Executing").getByRole("link")).toHaveText(/^(?!.*planned)/);
  await report("src/cart.ts", "deploy.sh");
  await expect(card).toContainText("Files as planned");
});

test("a task is edited, moved and verified, seen as it stood, exported and imported", async ({ team, open }) => {
  const { projectId, owner, agent } = team;
  const { id } = await owner.api.task.create.mutate({ projectId, title: "Cart" });
  const page = await open(owner, `/projects/${projectId}/settings/tasks`);
  await page.getByLabel("Acceptance commands").fill("make lint\n\n");
  await page.getByLabel("Idle days").fill("");
  await button(page, "Save").click();
  await expect(page.getByText("Saved")).toBeVisible();
  expect(await owner.api.task.settings.query({ projectId })).toEqual({
    acceptanceCommands: ["make lint"],
    idleDays: null,
  });

  await page.goto(`/tasks/${id}`);
  const details = regionOf(page, "Details");
  await button(page, "Edit").click();
  await page.getByLabel("Description").fill("Keep it in **cookies**.");
  await agent.api.task.edit.mutate({ id, title: "Add a cart", description: "Keep it in Postgres." });
  await expect(page.getByText("Somebody changed the description")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Title")).toHaveValue("Add a cart");
  await expect(button(page, "Save")).toBeDisabled();
  await button(page, "Keep mine").click();
  await button(page, "Save").click();
  await expect(page.locator("strong")).toHaveText("cookies");
  await page.getByLabel("Assignee").selectOption("Project Owner");
  await expect(regionOf(page, "Timeline")).toContainText("assigned the task to Project Owner");

  await button(page, "Move").click();
  await expect(page.getByRole("menuitem")).toHaveText(["Intake", "Block task…", "Cancel task…", "Mark as failed…"]);
  await page.getByRole("menuitem", { name: "Block task" }).click();
  await page.getByLabel("Reason").fill("No key");
  await agent.api.task.move.mutate({ id, to: "intaking" });
  await expect(details).toContainText("Intake");
  await button(page, "Block task").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("has changed");
  await button(page, "Block task").click();
  await expect(details).toContainText("Blocked");
  await button(page, "Resume").click();
  await expect(details).toContainText("Intake");
  await choose(page, "More", "Archive");
  await button(page, "Restore").click();
  await choose(page, "Move", "Awaiting intake decision");
  await page.getByLabel("Question").fill("For guests too?");
  await page.getByLabel("Answers to choose from").fill("Yes\nNo");
  await button(page, "Move to Awaiting intake decision").click();
  await page.getByRole("link", { name: "Open the review" }).click();
  await page.getByRole("link", { name: "Open the task" }).click();

  await agent.api.plan.submit.mutate({ markdown: PLAN, taskId: id });
  await decideFor(team, id, "approved");
  await expect(regionOf(page, "Reviews").getByRole("link")).toHaveText([/Approved/, /Withdrawn/]);
  await expect(regionOf(page, "Approval receipt")).toContainText(/[0-9a-f]{64}/);
  await assure(team, id, 1);
  await expect(details).toContainText("Checks failed");
  await assure(team, id, 0, commit(2));
  const evidence = regionOf(page, "Evidence").getByRole("listitem");
  await expect(evidence).toHaveText([/make lint.*Passed/, /npm test.*Passed/]);
  await expect(page.getByRole("img", { name: /^The task is at Done/ })).toBeVisible();
  expect(await faultsOf(page)).toEqual([]);

  await button(page, "Show the task after event 1").click();
  await expect(page).toHaveURL(/\?at=\d+$/);
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Cart");
  await expect(page.getByRole("img", { name: "The task is at New." })).toBeVisible();
  await expect(button(page, "Edit")).toHaveCount(0);
  await button(page, "Later").click();
  await expect(page.getByText("Keep it in Postgres.")).toBeVisible();
  await button(page, "Back to now").click();
  await expect(details).toContainText("Done");

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    choose(page, "More", "Export as Dev Flow JSON"),
  ]);
  const state = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect(state).toEqual(await owner.api.task.export.query({ id }));
  await page.goto(`/projects/${projectId}/board/charts`);
  await expect(regionOf(page, "Throughput")).toContainText("1 done and 1 task opened.");
  await expect(regionOf(page, "Rounds per approval")).toContainText("1.0 on average, over 1 approval.");
  await expect(regionOf(page, "Time spent waiting for people")).toContainText("median of 2 waits");

  await button(page, "Import").click();
  async function upload(value) {
    const buffer = Buffer.from(`\uFEFF${stringify(value).replaceAll("\n", "\r\n")}`);
    await page.getByLabel("State file").setInputFiles({ name: "state.yaml", mimeType: "text/yaml", buffer });
    await button(page, "Import task").click();
  }
  await upload({ ...state, status: "shipped" });
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("/status");
  await upload(state);
  await expect(details).toContainText("Done, as imported");

  const other = await owner.api.task.create.mutate({ projectId, title: "Wish list" });
  await page.goto(`/tasks/${other.id}`);
  await choose(page, "Move", "Cancel task");
  await page.getByLabel("Reason").fill("Nobody asked");
  await button(page, "Cancel task").click();
  await expect(details).toContainText("Cancelled");
  await expect(button(page, "Move")).toHaveCount(0);
});
