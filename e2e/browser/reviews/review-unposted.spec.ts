// What becomes of text that is typed on a review's page, when a decision is made or an answer is lost.
import type { Page } from "@playwright/test";
import { expect, forgetSession, PHONE, test } from "../../support/browser";
import { faultsOf } from "../../support/faults";
import { bar, button, commentBox, dragOver, outcomeOf, status, submit, thread } from "../../support/review-page";

const PLAN = "# Cache\n\nKeep the counters in Redis.\n\nAllow sixty requests.\n\nRelease on Friday.";

async function begin(page: Page, words: string, key: "c" | "s", text: string) {
  await dragOver(page, words);
  await expect(button(page, "Suggest")).toBeVisible();
  await page.keyboard.press(key);
  await page.keyboard.type(text);
}

test("every composer posts, and what is left unposted goes along with the decision", async ({ team, open }) => {
  const plan = await submit(team, PLAN);
  const page = await open(team.owner, plan.path);

  await begin(page, "Redis", "c", "Over to @Project Owner");
  await expect(page.getByRole("listbox", { name: "People" })).toBeVisible();
  await button(page, "Start thread").click();
  await expect(thread(page, "Over to")).toBeVisible();
  await begin(page, "sixty", "s", "ten");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(thread(page, "Replace with")).toBeVisible();

  await thread(page, "Over to").getByRole("button", { name: "Reply" }).click();
  await page.keyboard.type("An unposted reply");
  await begin(page, "counters", "c", "An unposted remark");
  await begin(page, "Friday", "s", "Monday");
  await expect(bar(page)).toContainText("also posts 3 comments");
  await button(page, "Edit").click();
  await page.getByLabel("Markdown source").pressSequentially("Unsaved ");
  await page.goBack();

  await button(page, "Request changes").click();
  await expect(page.getByRole("dialog", { name: "Decide without your edit?" })).toBeVisible();
  await button(page, "Request changes without it").click();
  const { feedback } = await outcomeOf(team, plan);
  for (const words of ["An unposted reply", "An unposted remark", "> Monday"]) expect(feedback).toContain(words);
  await expect(page.getByLabel("Your remark")).toHaveCount(0);

  await commentBox(page).fill("An afterthought");
  await button(page, "Post").click();
  await expect(thread(page, "An afterthought")).toBeVisible();
  await team.agent.api.review.acknowledge.mutate(plan);
  await expect(status(page)).toContainText("The agent has not received 1 comment");
  await expect(thread(page, "Not received")).toHaveText([/An afterthought/]);
  expect(await faultsOf(page)).toEqual([]);
});

test("on a question or a permission prompt, only what is written for the agent reaches it", async ({ team, open }) => {
  const question = await team.agent.api.question.ask.mutate({
    questions: [{ question: "Which store?", options: [{ label: "Redis" }] }],
  });
  const page = await open(team.owner, `/reviews/${question.id}`, PHONE);
  await expect(commentBox(page)).toHaveAccessibleDescription("Only people read this. The agent never does.");
  await commentBox(page).fill("Is it always this slow?");
  await page.getByLabel("Note for the agent").fill("Ask sooner.");
  await page.getByLabel("Your own answer").fill("version 7");
  await button(page, "Redis").tap();
  await button(page, "Answer").tap();
  expect(await outcomeOf(team, question)).toMatchObject({
    answers: { "Which store?": "Redis, version 7" },
    feedback: "Project Owner: Ask sooner.",
  });
  await expect(thread(page, "this slow")).toBeVisible();

  for (const [text, feedback] of [
    ["Use a dry run.", "Project Owner: Use a dry run."],
    ["@Project Owner is this safe?", undefined],
  ]) {
    const prompt = await team.agent.api.permission.request.mutate({ tool: "Bash", input: { command: "npm publish" } });
    await page.goto(`/reviews/${prompt.id}?edit`);
    await commentBox(page).fill(text);
    await expect(commentBox(page)).toHaveAccessibleDescription(feedback ? /agent reads this if/ : /Only people/);
    await button(page, "Reject").tap();
    expect((await outcomeOf(team, prompt)).feedback).toBe(feedback);
    await expect(thread(page, text)).toBeVisible();
  }
});

test("a comment, an edit and a decision whose answers are lost show as done", async ({ team, open }) => {
  const plan = await submit(team, PLAN);
  const page = await open(team.owner, plan.path);
  await page.route(/trpc\/(comment\.add|review\.(edit|decide))/, async (route) => {
    await route.fetch();
    await route.abort();
  });
  await commentBox(page).fill("Said once");
  await button(page, "Post").click();
  await expect(commentBox(page)).toBeEmpty();

  await button(page, "Edit").click();
  await page.getByLabel("Markdown source").pressSequentially("Saved ");
  await button(page, "Save as version 2").click();
  await expect(page.locator(".md ins").first()).toContainText("Saved");

  await commentBox(page).fill("Go ahead");
  await button(page, "Approve").click();
  await expect(bar(page)).toContainText("Approved by");
  await expect(commentBox(page)).toBeEmpty();
  await expect(page.getByText("try again")).toBeHidden();
  await expect(page.getByRole("article")).toHaveText([/Said once/, /Go ahead/]);
});

test("a link to a thread survives signing in, and a newer version", async ({ team, open }) => {
  const plan = await submit(team, PLAN);
  const { id } = await team.owner.api.comment.add.mutate({ reviewId: plan.id, body: "Look here" });
  await team.owner.api.review.markSeen.mutate({ id: plan.id, number: 1 });
  await submit(team, `${PLAN} Or later.`);
  const page = await open(team.owner, "/healthz");
  await forgetSession(page);
  const link = `${plan.path}#thread-${id}`;

  await page.goto(link);
  await page.getByRole("link", { name: "Use a code from another device" }).click();
  await expect(page).toHaveURL(`/sign-in/code?next=${encodeURIComponent(link)}`);
  await expect(page.getByRole("link", { name: "Sign in another way" })).toHaveAttribute(
    "href",
    `/sign-in?next=${encodeURIComponent(link)}`,
  );
  await page.goto(link);
  await page.getByLabel("Email").fill(team.owner.email);
  await page.getByLabel("Password").fill(team.owner.password);
  await button(page, "Sign in").click();
  await expect(thread(page, "Look here")).toHaveAttribute("aria-current", "true");
  await expect(page).toHaveURL(`${plan.path}?from=1#thread-${id}`);
});
