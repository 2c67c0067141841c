import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "../../support/browser";
import { eventually } from "../../support/eventually";
import { reportedSession } from "../../support/sessions";

const button = (within: Pick<Page, "getByRole">, name: string) => within.getByRole("button", { name, exact: true });

test("on a phone, a question is answered from its inbox row, once, though the answer is lost", async ({
  team,
  open,
}) => {
  const session = reportedSession(team);
  const page = await open(team.owner, "/", PHONE);
  await session.ask("Update the callers, or keep an alias?");
  await team.owner.api.task.create.mutate({ projectId: team.projectId, title: "Tidy up", assigneeId: team.owner.id });
  await expect(page).toHaveTitle(/^\(2\) Inbox/);
  const row = page.getByRole("list", { name: "Your agents need you" }).getByRole("listitem");
  await expect(row).toContainText("keep an alias?");

  await page.route("**/session.send", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await row.getByRole("textbox", { name: "Reply" }).fill("Keep an alias.");
  await button(row, "Send").tap();
  await expect(row).toContainText("Your reply is sent, but the agent does not have it yet");
  await row.getByRole("link").tap();
  await expect(page.getByText("Sent. The agent does not have it yet")).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Reply" })).toBeEmpty();
  const { messages } = await session.orders();
  expect(messages).toMatchObject([{ text: "Keep an alias." }]);

  await session.deliver(messages[0].id);
  await expect(page.getByText("Delivered", { exact: true })).toBeVisible();
  await session.ask("Kept it as `oldName`. And the other one?");
  await expect(page.getByRole("region", { name: "Conversation" }).locator("code")).toHaveText("oldName");
  await page.getByRole("textbox", { name: "Reply" }).fill("Keep an alias.");
  await button(page, "Send").tap();
  await session.deliver(await eventually(async () => (await session.orders()).messages[0].id));
  await session.report("ended");
  await expect(page.getByText(`claude --resume ${session.source.sessionId}`)).toBeVisible();

  await page.getByRole("link", { name: "Inbox" }).tap();
  await button(page.getByRole("list", { name: "Tasks assigned to you" }), "Mark as done").tap();
  await expect(page).toHaveTitle(/^Inbox/);
});

test("a row stays under a reply that is being typed", async ({ team, open }) => {
  const session = reportedSession(team);
  await session.ask("Which?");
  const page = await open(team.owner, "/");
  const reply = page.getByRole("textbox", { name: "Reply" });
  await reply.fill("Keep");
  await session.report("prompted");
  await expect(page.getByText("This no longer waits for you")).toBeVisible();
  await page.keyboard.type(" going.");
  await expect(reply).toHaveValue("Keep going.");
  await button(page, "Send").click();
  await expect(reply).toBeHidden();
  await expect(page.getByText("Nothing waits for you")).toBeVisible();
  expect((await session.orders()).messages).toMatchObject([{ text: "Keep going." }]);

  await reportedSession(team).ask("Which?", { make: "gemini" });
  await expect(page.getByRole("listitem").filter({ hasText: "Your Gemini CLI asks" })).toContainText("in its terminal");
  await expect(reply).toBeHidden();
});

test("a reviewer stops a teammate's agent without reading it, and its owner resumes it", async ({ team, open }) => {
  const session = reportedSession(team);
  for (let turn = 0; turn < 15; turn++) await session.report("prompted", "A private prompt\n\n\nof four lines");
  const page = await open(await team.addMember("Second Reviewer"), "/");
  await page.getByRole("link", { name: "Agents" }).click();
  await page.getByRole("link", { name: "shop · main" }).click();
  await expect(page.getByText("Only Project Owner can read this conversation")).toBeVisible();
  await button(page, "Stop").click();
  await page.getByLabel("Reason").fill("Wrong branch");
  await button(page, "Stop agent").click();
  await expect(page.getByText("Its machine has not confirmed the stop")).toBeVisible();

  const stopIds = (await session.orders()).stops[session.id].map(({ id }) => id);
  await session.update({ stopIds, commands: ["npm run migrate"] });
  await expect(page.getByRole("main")).toContainText(
    "1 command that it started earlier is still running:npm run migrate",
  );
  await expect(page.getByRole("main")).not.toContainText("A private prompt");
  await expect(button(page, "Resume")).toBeHidden();

  const own = await open(team.owner, `/agents/${session.id}`);
  await expect(own.getByText("Second Reviewer stopped this agent.")).toBeInViewport();
  await button(own, "Resume").click();
  await expect(page.getByText("Wrong branch")).toBeHidden();
});

test("a backlog task is sent to an idle agent, and its agents are stopped from its page", async ({ team, open }) => {
  const [idle, busy] = [reportedSession(team, { branch: "spare" }), reportedSession(team)];
  await idle.report("stopped", "Done.");
  await busy.report("prompted");
  const task = await team.owner.api.task.create.mutate({ projectId: team.projectId, title: "Add a health check" });
  const page = await open(team.owner, `/tasks/${task.id}`);
  await button(page, "Send to an agent").click();
  await expect(page.getByRole("radio")).toHaveAccessibleName(/shop · spare/);
  await page.route("**/session.send", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, "Send").click();
  await idle.deliver(await eventually(async () => (await idle.orders()).messages[0].id));
  await idle.report("prompted");
  await busy.report("stopped", "Done.");
  await expect(page.getByRole("radio")).toHaveCount(2);
  await expect(page.getByRole("radio", { name: /spare/ })).toBeChecked();
  await button(page, "Send").click();
  await expect(page.getByRole("region", { name: "Conversation" })).toContainText("> Add a health check");

  await page.getByRole("link", { name: "Add a health check" }).click();
  await button(page, "Stop its agents").click();
  await page.getByLabel("Reason").fill("Not yet");
  await button(page, "Stop agents").click();
  await expect(page.getByRole("list", { name: "Agent sessions" })).toContainText("Stop has not arrived");
  expect(Object.keys((await busy.orders()).stops)).toEqual([idle.id]);
});
