import type { Page } from "@playwright/test";
import { cookiesOf, expect, test } from "../../support/browser";
import { createTeam } from "../../support/team";

const rowsOn = (page: Page) => page.getByText(/quokka (cart|task)/i);

test("a removed member's lists, searches and palette lose the project, also after a time offline", async ({
  server,
  team,
  open,
}) => {
  const { projectId, owner, agent } = team;
  const member = await team.addMember();
  const kept = await createTeam(server, { owner: member, name: "Kept" });
  await kept.agent.api.plan.submit.mutate({ markdown: "# Quokka stays" });
  const { id } = await agent.api.plan.submit.mutate({ markdown: "# Quokka cart" });
  await agent.api.task.create.mutate({ title: "Quokka task" });
  await expect.poll(async () => (await member.api.search.list.query({ q: "quokka" })).items).toHaveLength(2);

  const paths = [`/reviews?projectId=${projectId}`, `/search?q=quokka&projectId=${projectId}`, `/reviews/${id}`];
  const pages = await Promise.all([...paths, paths[0], "/account"].map((path) => open(member, path)));
  const [offline, palette] = pages.slice(-2);
  await palette.getByRole("button", { name: "Search" }).click();
  await palette.getByRole("combobox", { name: "Search and commands" }).fill("quokka");
  for (const page of pages) await expect(rowsOn(page).first()).toBeVisible();
  await offline.context().setOffline(true);

  await owner.api.member.remove.mutate({ projectId, userId: member.id });
  await offline.context().setOffline(false);
  for (const page of pages) await expect.poll(() => page.content()).not.toMatch(/quokka(<\/mark>)? (cart|task)/i);
  await expect(palette.getByRole("option", { name: /Quokka stays/ }).first()).toBeVisible();
});

test("a tab that comes back as another person keeps nothing of the first", async ({ server, team, open }) => {
  const other = await team.addMember();
  await team.agent.api.question.ask.mutate({ questions: [{ question: "Which quokka cart?" }] });
  const page = await open(team.owner, "/reviews");
  await expect(rowsOn(page)).toBeVisible();
  // A change that arrives shows that the socket is up.
  await team.agent.api.plan.submit.mutate({ markdown: "# For everybody" });
  await expect(page.getByText("For everybody")).toBeVisible();

  await page.context().setOffline(true);
  await page.context().addCookies(cookiesOf(other, server.url));
  await page.context().setOffline(false);
  await expect(page.getByText(other.name).first()).toBeVisible();
  await expect(page.getByText("For everybody")).toBeVisible();
  await expect(rowsOn(page)).toHaveCount(0);
});

test("a guest who is taken out loses the open question at once", async ({ team, open }) => {
  const guest = await team.addMember("Guest");
  const { id } = await team.agent.api.question.ask.mutate({ questions: [{ question: "Which quokka cart?" }] });
  await team.owner.api.comment.add.mutate({ reviewId: id, body: "@Guest, any idea?" });
  const [own, guests] = await Promise.all([team.owner, guest].map((person) => open(person, `/reviews/${id}`)));
  await expect(rowsOn(guests).first()).toBeVisible();
  await own.getByRole("button", { name: "Change" }).click();
  await own.getByRole("menuitem", { name: "Remove Guest" }).click();
  await expect(own.getByText("Only you can read this")).toBeVisible();
  await expect(guests.getByText("This review is private")).toBeVisible();
  await expect(rowsOn(guests)).toHaveCount(0);
});
