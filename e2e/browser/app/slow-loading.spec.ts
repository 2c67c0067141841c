import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "../../support/browser";
import { button, submit } from "../../support/review-page";

/** Holds back the requests that match. Gives a function that lets them and all later ones through, or fails them. */
async function hold(page: Page, pattern: string) {
  let end: (how: "fallback" | "abort") => void;
  const ended = new Promise<"fallback" | "abort">((resolve) => {
    end = resolve;
  });
  await page.route(pattern, async (route) => route[await ended]());
  return end;
}

test("a tap shows that it was noticed, and a part that fails to load can be tried again", async ({ team, open }) => {
  const page = await open(team.owner, (await submit(team, "# Cache prices\n\nFor an hour.")).path, PHONE);
  const loading = page.getByRole("progressbar", { name: "Loading" });
  await expect(page.getByText("Nothing yet.")).toBeVisible();
  const endScripts = await hold(page, "**/*.js");
  await page.getByRole("button", { name: "Details" }).tap();
  await button(page, "More actions").tap();
  await page.getByRole("menuitem", { name: "Erase text" }).tap();
  await expect(loading).toBeVisible();
  endScripts("abort");
  await expect(page.getByRole("dialog")).toContainText("This could not be loaded");
  await button(page, "Close").tap();
  await button(page, "Edit").tap();
  await expect(page.locator("#reader")).toContainText("This could not be loaded");
  await page.unroute("**/*.js");
  await button(page, "Try again").tap();
  await expect(page.locator(".cm-content")).toContainText("For an hour.");

  const endPage = await hold(page, "**/*_rsc=*");
  await page.getByRole("link", { name: "Inbox" }).tap();
  await expect(loading).toBeVisible();
  endPage("fallback");
  await expect(page.getByRole("heading", { name: "Inbox", exact: true })).toBeVisible();
  await expect(loading).toHaveCount(0);
});

test("the discussion and the live updates recover from a failed download", async ({ team, open }) => {
  const { path } = await submit(team, "# Cache prices\n\nFor an hour.");
  const page = await open(team.owner, "/healthz", PHONE);
  const html = await (await page.request.get(path)).text();
  const isLoadedLater = ({ pathname }: URL) => pathname.endsWith(".js") && !html.includes(pathname);
  await page.route(isLoadedLater, (route) => route.abort());
  await page.goto(path);
  await expect(page.getByText("Offline.")).toBeVisible();
  await page.getByText("For an hour.").tap();
  await button(page, "Comment").tap();
  await expect(page.getByRole("dialog")).toContainText("This could not be loaded");
  await page.unroute(isLoadedLater);
  await page.getByRole("dialog").getByRole("button", { name: "Try again" }).tap();
  await expect(page.getByRole("dialog", { name: "New thread" })).toBeVisible();
  await expect(page.getByText("Offline.")).toBeHidden();
});

test("without its scripts, a page has no dead control, and offers to reload", async ({ team, open }) => {
  const { path } = await submit(team, "# Cache prices\n\nFor an hour.");
  const page = await open(team.owner, "/healthz", PHONE);
  await page.route("**/*.js", (route) => route.abort());
  await page.goto(path);
  // The arrow that the server drew.
  await page.touchscreen.tap(24, 28);
  await expect(page).toHaveURL("/");

  await page.goto("/sign-in");
  await expect(button(page, "Sign in")).toBeDisabled();
  await expect(button(page, "Sign in")).toHaveCSS("opacity", "0.5");
  await page.locator(".shown-late").evaluate((notice) => notice.getAnimations()[0]?.finish());
  await page.unroute("**/*.js");
  await page.getByRole("link", { name: "Reload" }).tap();
  await expect(button(page, "Sign in")).toBeEnabled();
  await expect(page.locator(".shown-late")).toHaveCount(0);
});

test("N counts while the decision is still on its way", async ({ team, open }) => {
  const [first, second] = [await submit(team, "# First"), await submit(team, "# Second", "other")];
  const page = await open(team.owner, first.path);
  const endDecision = await hold(page, "**/review.decide*");
  await button(page, "Approve").press("Enter");
  await page.keyboard.press("n");
  endDecision("fallback");
  await expect(page).toHaveURL(second.path);
});
