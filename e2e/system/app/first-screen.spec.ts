import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "../../support/browser";
import { changesOn } from "../../support/changes";
import { startWork } from "../../support/diffs";
import { exposeFirstScreen } from "../../support/first-screen";
import { bar } from "../../support/review-page";

const ADDED = '.diff-line[data-sign="+"]';

/** Loads a page with its scripts held back. Gives a function that lets them through. */
async function loadWithoutApp(page: Page, path: string) {
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await exposeFirstScreen(page);
  await page.route("**/*.js", (route) => released.then(() => route.fallback()));
  await page.goto(path, { waitUntil: "domcontentloaded" });
  return release;
}

const drawn = (page: Page, selector: string) =>
  page.evaluate((wanted) => {
    const element = globalThis.firstScreen().querySelector(wanted);
    return {
      text: element.textContent,
      isVisible: element.checkVisibility(),
      top: element.getBoundingClientRect().top,
    };
  }, selector);

test("a result can be read before the app starts, and then stays in place", async ({ machine, team, open }) => {
  await machine.connect(team.agent, "--yes");
  const { submit } = await startWork(machine, team, "# Add a </template> cart\n\nEdit `src/`.\n");
  machine.write("src/cart.ts", 'const cart = "</template><img src=x>\u202E";\n');
  const id = await submit(`${"Added the cart. ".repeat(100)}That is all.`);
  const page = await open(team.owner, "/healthz", PHONE);
  const start = await loadWithoutApp(page, `/reviews/${id}`);
  const text = 'const cart = "</template><img src=x>U+202E";';
  await expect.poll(() => drawn(page, ADDED)).toMatchObject({ text, isVisible: true });
  expect((await drawn(page, "h1")).text).toContain("cart");
  const { top } = await drawn(page, ADDED);

  start();
  await expect(page.locator(ADDED)).toHaveText(text);
  await expect(page.locator("first-screen")).toHaveCount(0);
  await expect(page.locator(ADDED)).toBeInViewport();
  // The typeface can wrap a line differently.
  expect(Math.abs((await page.locator(ADDED).boundingBox()).y - top)).toBeLessThan(25);
  await page.getByRole("button", { name: "Show all" }).click();
  await expect(page.locator(ADDED)).not.toBeInViewport();
});

test("under its request, overlaps and summary, a plan starts on a phone's first screen", async ({ team, open }) => {
  await team.owner.api.project.choosePolicy.mutate({ projectId: team.projectId, preset: "by_risk" });
  const edits = ["limits", "quotas", "sessions", "tokens"].map((name) => `- Edit \`src/auth/${name}.ts\`.`).join("\n");
  const target = (branch: string) => ({ machine: "laptop", repository: "/shop", worktree: `/${branch}`, branch });
  const submit = (branch: string) =>
    team.agent.api.plan.submit.mutate({
      markdown: `# Limits\n\n${"Requests arrive faster than the shop can answer them.\n\n".repeat(50)}${edits}`,
      request: [{ text: "Stop the shop from falling over. ".repeat(9) }],
      sessionId: branch,
      target: target(branch),
    });
  const [{ id }] = [await submit("one"), await submit("two"), await submit("three")];
  const page = await open(await team.addMember(), "/healthz", PHONE);
  const start = await loadWithoutApp(page, `/reviews/${id}`);
  await expect.poll(() => drawn(page, ".md p")).toMatchObject({ isVisible: true });
  const { top } = await drawn(page, ".md p");

  start();
  await expect(page.locator("first-screen")).toHaveCount(0);
  await expect(page.getByText("2 other plans change the same files")).toBeVisible();
  const { y, height } = await page.locator(".md p").first().boundingBox();
  expect(y + height).toBeLessThan((await bar(page).boundingBox()).y);
  expect(Math.abs(y - top)).toBeLessThan(8);
});

test("a plan's first screen gives way to an error", async ({ team, open }) => {
  const { id } = await team.agent.api.plan.submit.mutate({ markdown: "# Cache prices\n\nFor an hour." });
  const page = await open(team.owner, "/healthz");
  await page.route("**/api/trpc/review.get*", (route) => route.abort());
  const start = await loadWithoutApp(page, `/reviews/${id}`);
  await expect.poll(() => drawn(page, ".md p")).toMatchObject({ text: "For an hour.", isVisible: true });
  // Without its first data, the app has to ask for the review.
  await page.locator("#first-data").evaluate((element) => element.replaceChildren("[]"));
  start();
  await expect(page.getByText("This review could not be loaded")).toBeVisible();
  await expect(page.locator("first-screen")).toHaveCount(0);
});

test("on a phone a change set's first changed line is on the first screen", async ({ machine, team, open }) => {
  const rules = (word: string) => `# Rules\n\nBe brief.\nBe kind.\nRun the ${word}.\n`;
  const { connect, propose } = changesOn(machine, team);
  machine.write("CLAUDE.md", rules("linter"));
  await connect();
  const summary = ["--summary", "Sessions skip the tests. ".repeat(20)];
  const { id } = await propose("Run the tests first", { "CLAUDE.md": rules("tests") }, summary);
  const page = await open(team.owner, "/healthz", PHONE);
  const start = await loadWithoutApp(page, `/reviews/${id}`);
  await expect.poll(() => drawn(page, ADDED)).toMatchObject({ isVisible: true });
  const { top } = await drawn(page, ADDED);

  start();
  await expect(page.getByRole("button", { name: "New branch…" })).toBeVisible();
  const { y, height } = await page.locator(ADDED).boundingBox();
  expect(y + height).toBeLessThan((await bar(page).boundingBox()).y);
  expect(Math.abs(y - top)).toBeLessThan(25);
  await page.getByText("Impact", { exact: true }).tap();
  await expect(page.getByText("Affected roles")).toBeVisible();
});
