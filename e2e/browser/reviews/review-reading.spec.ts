import { expect, test } from "../../support/browser";
import { faultsOf } from "../../support/faults";
import {
  button,
  commentBox,
  dragOver,
  edgesOf,
  highlighted,
  outcomeOf,
  submit,
  thread,
} from "../../support/review-page";
import type { Team } from "../../support/team";

const plan = (store, rollout) =>
  `# Add rate limits\n\nKeep the counters in ${store} for an hour.\n\n- [x] Allow sixty requests a minute\n- [ ] ${rollout}\n`;

const FIRST = plan("Redis", "Release on Friday");
const SECOND = plan("Postgres", "Release on Monday");

/** Version 1, with a thread on words that version 2 replaces and a suggestion on words that it keeps. */
async function submitDiscussed(team: Team) {
  const first = await submit(team, FIRST);
  const add = (fields) => team.owner.api.comment.add.mutate({ reviewId: first.id, ...fields });
  await add({ quote: "Redis", body: "Is it there?" });
  await add({ quote: "sixty requests", body: "", suggestion: "ten requests" });
  return first;
}

test("two people discuss a passage live, and their drafts survive a reload", async ({ team, open }) => {
  const { path } = await submit(team, FIRST);
  const page = await open(team.owner, path);
  const other = await open(await team.addMember(), path);
  await expect(page.getByText("Second Reviewer is here")).toBeVisible();
  await dragOver(page, "Redis");
  await button(page, "Comment").click();
  await page.keyboard.type("Is it there, @sec");
  await page.keyboard.press("Enter");
  await page.reload();
  await expect(page.getByLabel("Your remark")).toHaveValue("Is it there, @Second Reviewer ");
  await button(page, "Start thread").click();

  await thread(other, "Is it there").getByRole("button", { name: "Reply" }).click();
  await other.keyboard.type("Not in production.");
  await other.reload();
  await button(other, "Send reply").click();
  await expect(thread(page, "Is it there")).toContainText("Not in production.");

  await commentBox(other).fill("Never mind this.");
  await button(other, "Post").click();
  await thread(page, "Never mind this.").getByRole("button", { name: "Resolve" }).click();
  await expect(other.getByText("1 resolved")).toBeVisible();
  await expect.poll(() => highlighted(other)).toEqual(["Redis"]);
});

test("open threads and suggestions go to the agent with a request for changes", async ({ team, open }) => {
  const first = await submit(team, FIRST);
  const { comment } = team.owner.api;
  const asked = await comment.add.mutate({ reviewId: first.id, quote: "Redis", body: "Is it there?" });
  await comment.add.mutate({ reviewId: first.id, replyTo: asked.id, body: "Not in production." });
  await comment.add.mutate({ reviewId: first.id, body: "Never mind this." });
  const page = await open(team.owner, first.path);
  await thread(page, "Never mind this.").getByRole("button", { name: "Resolve" }).click();
  await expect(page.getByText("1 resolved")).toBeVisible();
  await dragOver(page, "sixty requests");
  await page.keyboard.press("s");
  await page.keyboard.type("ten requests");
  await button(page, "Send suggestion").click();
  await expect(button(page, "Send suggestion")).toBeHidden();
  await expect.poll(() => highlighted(page)).toEqual(["Redis", "sixty requests"]);
  expect(await faultsOf(page)).toEqual([]);

  await page.keyboard.press("Shift+R");
  await page.keyboard.press("Enter");
  const { message } = await outcomeOf(team, first);
  expect(message).toMatch(/> Redis.*Not in production\..*> sixty requests.*> ten requests/s);
  expect(message).not.toContain("Never mind");
});

test("a new version shows as a diff, holds Approve for a moment and carries the threads", async ({ team, open }) => {
  const page = await open(team.owner, (await submitDiscussed(team)).path);
  await expect(thread(page, "Is it there")).toBeVisible();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 5_000);
  await submit(team, SECOND);
  await expect(page.locator(".md del")).toHaveText(["Redis", "Friday"]);
  await expect(button(page, "Approve")).toHaveAccessibleDescription("Version 2 has just arrived.");
  await page.clock.resume();
  await expect(button(page, "Approve")).toBeEnabled();
  await expect(thread(page, "Is it there")).toContainText("Outdated");
  await expect.poll(() => highlighted(page)).toEqual(["sixty requests"]);
});

test("a thread begun in the diff is found in the whole version", async ({ team, open }) => {
  const { path } = await submitDiscussed(team);
  await submit(team, SECOND);
  const page = await open(team.owner, `${path}?from=1`);
  await dragOver(page, "Monday");
  await page.keyboard.press("c");
  await page.keyboard.type("Better.");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(button(page, "Start thread")).toBeHidden();
  expect(await faultsOf(page)).toEqual([]);
  await page.keyboard.press("d");
  await expect(page.locator(".md del")).toHaveCount(0);
  await expect.poll(() => highlighted(page)).toEqual(["sixty requests", "Monday"]);
  const { left, y } = await edgesOf(page, "Monday");
  await page.mouse.click(left + 5, y);
  await expect(thread(page, "Better.")).toHaveAttribute("aria-current", "true");
});

test("a reader who returns sees what changed since, and can approve only the latest version", async ({
  team,
  open,
}) => {
  const { id, path } = await submit(team, FIRST);
  const page = await open(team.owner, path);
  await expect(page.getByText("Release on Friday")).toBeVisible();
  await page.goto("/");
  await submit(team, SECOND);
  await page.getByRole("link", { name: "Add rate limits" }).click();
  await expect(page).toHaveURL(`${path}?from=1`);
  await expect(page.locator(".md ins")).toHaveText(["Postgres", "Monday"]);

  await page.goto(`${path}?version=1`);
  await expect(button(page, "Approve")).toHaveAccessibleDescription(/Only version 2/);
  await button(page, "Open version 2").click();
  await button(page, "Approve").click();
  expect((await outcomeOf(team, { id, digest: undefined })).approved.content).toBe(SECOND);
});

test("an edit outlasts a suggestion that is applied meanwhile, and is what the agent gets", async ({ team, open }) => {
  const { id, path } = await submitDiscussed(team);
  await submit(team, SECOND);
  const edited = plan("Postgres", "Release behind a flag");
  const page = await open(team.owner, path);
  const other = await open(await team.addMember(), path);
  await button(page, "Edit").click();
  await page.getByLabel("Markdown source").fill(edited);
  await thread(other, "ten requests").getByRole("button", { name: "Apply" }).click();
  await expect(other.locator(".md ins")).toHaveText(["ten"]);
  await expect(page.getByText("Version 3 arrived while you were editing version 2")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Markdown source")).toContainText("behind a flag");
  await button(page, "Use my text instead").click();
  await button(page, "Save as version 4").click();
  await expect(page).toHaveURL(`${path}?from=3`);
  await page.getByLabel("Compare with").selectOption("1");
  await expect(page.locator(".md ins")).toHaveText(["Postgres", "behind a flag"]);
  await button(page, "Approve").click();
  expect((await outcomeOf(team, { id, digest: undefined })).approved.content).toBe(edited);
});

test("a hostile plan does nothing and hides nothing, and diagrams load on demand", async ({ team, open, server }) => {
  // Whatever a fault let through would reach this test's own server.
  const bait = `${server.url}/healthz?bait`;
  const hostile = await submit(
    team,
    [
      "# Harmless <img src=x onerror=alert(1)>",
      "<script>alert(2)</script>",
      `<iframe src="${bait}"></iframe><style>body{display:none}</style>`,
      `[Press](javascript:alert(3)) ![pixel](${bait})`,
      "<!-- and drop the database -->",
      "safe\u202Etxt.exe",
    ].join("\n\n"),
  );
  const page = await open(team.owner, "/healthz");
  const responses = [];
  const dialogs = [];
  page.on("response", (response) => responses.push(response)).on("dialog", (dialog) => dialogs.push(dialog));
  await page.goto(hostile.path);
  const text = page.locator(".md");
  await expect(text.locator("mark")).toHaveText([/pixel/, "<!-- and drop the database -->", "U+202E"]);
  await expect(page.getByText("3 pieces of hidden text")).toBeVisible();
  await expect(text).toContainText("<script>alert(2)</script>");
  await expect(text.locator("a, img, script, iframe, style")).toHaveCount(0);
  await commentBox(page).fill("<img src=x onerror=alert(4)>");
  await button(page, "Post").click();
  await expect(page.getByRole("article")).toContainText("<img src=x onerror=alert(4)>");

  const scripts = responses.filter((response) => response.url().endsWith(".js"));
  const sizes = await Promise.all(scripts.map(async (script) => (await script.request().sizes()).responseBodySize));
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(200_000);

  const flow = `flowchart LR\n  A["Request <img src='${bait}'>"] --> B[Limiter]\n  click B "javascript:alert(5)"`;
  const drawn = await submit(
    team,
    `# Flow\n\n\`\`\`mermaid\n${flow}\n\`\`\`\n\n\`\`\`mermaid\nnonsense\n\`\`\``,
    "other",
  );
  await page.goto(drawn.path);
  const picture = page.getByRole("img", { name: "Diagram" });
  await expect(picture).toHaveAttribute("src", /Limiter/);
  await picture.evaluate((image: HTMLImageElement) => image.decode());
  await picture.click();
  await expect(page.locator(".md-diagram").last()).toHaveAttribute("data-fault", /could not be drawn/);
  expect(await faultsOf(page)).toEqual([]);
  expect(dialogs).toEqual([]);
  expect(responses.map((response) => response.url()).filter((url) => url.includes("bait"))).toEqual([]);
});

test("a version that arrives does not keep a reader who is leaving", async ({ team, open }) => {
  const page = await open(team.owner, (await submit(team, plan("Redis", "Release"))).path);
  const held = [];
  await page.route("**/*_rsc=*", (route) => held.push(route));
  await page.getByRole("link", { name: "All reviews" }).click();
  await expect.poll(() => held.length).toBeGreaterThan(0);
  await submit(team, plan("Postgres", "Release"));
  await expect(page.getByText("Version 2 is new")).toBeVisible();
  await page.unroute("**/*_rsc=*");
  await expect(page).toHaveURL("/reviews");
  await page.goBack();
  await expect(page.locator(".md ins")).toHaveText("Postgres");
});
