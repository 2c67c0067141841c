// Chromium, with what an older iPhone lacks taken away. e2e/api/app/oldest-ios.test.ts lists those features.
import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "../../support/browser";
import { addedFile, resultOf } from "../../support/results";
import { bar, button, commentBox, submit } from "../../support/review-page";

/** Runs in the page. */
function becomeIos16() {
  const lacking = [
    [HTMLElement.prototype, "popover showPopover hidePopover togglePopover"],
    [HTMLButtonElement.prototype, "popoverTargetElement popoverTargetAction"],
    [Element.prototype, "checkVisibility"],
    [window, "ToggleEvent Highlight Iterator Notification requestIdleCallback navigation scheduler Temporal"],
    [Object.getPrototypeOf(Object.getPrototypeOf([].values())), "map filter take drop flatMap toArray some every find"],
    [Set.prototype, "union intersection difference isSubsetOf"],
    [CSS, "highlights"],
    [URL, "canParse parse"],
    [Promise, "withResolvers try"],
    [AbortSignal, "any"],
    [Object, "groupBy"],
    [Map, "groupBy"],
  ] as const;
  for (const [owner, names] of lacking) for (const name of names.split(" ")) delete owner[name];
  const { supports } = CSS;
  CSS.supports = (...query: [string]) => !query[0].includes("field-sizing") && supports(...query);
  // Chromium's own handling of `popovertarget` comes after every listener.
  addEventListener("click", (event) => (event.target as Element).closest("[popovertarget]") && event.preventDefault());
}

/** Chromium's own styles would hide a popover. Containers used to hold what is fixed inside them. */
const stylesOfIos16 = (css: string) =>
  `${css.replace(/(?<!\\):popover-open|field-sizing(?=:)/g, "$&-unknown")}
  @layer theme { [popover] { display: block } }
  .\\@container { contain: layout }`;

/** Runs in the page. A manual popover stays open after a tap outside, as every one does before iOS 18.3. */
function becomeIos17() {
  const { setAttribute } = Element.prototype;
  Element.prototype.setAttribute = function (name, value) {
    setAttribute.call(this, name, name === "popover" ? "manual" : value);
  };
}

async function openAndCloseMenu(page: Page) {
  const [trigger, menu] = [
    page.getByRole("button", { name: "Version 1" }),
    page.getByRole("menu", { name: "Versions" }),
  ];
  await expect(trigger).toBeVisible();
  await expect(menu).toBeHidden();
  for (const close of [page.locator(".md p").last(), trigger, menu.getByRole("menuitemradio")]) {
    await trigger.tap();
    await expect(menu.getByRole("menuitemradio")).toBeFocused();
    await close.tap();
    await expect(menu).toBeHidden();
  }
}

const PLAN = "# Limit requests\n\nCount them in memory.\n\nRun the tests.";

test("a plan is read, discussed and approved without what iOS 16.4 lacks", async ({ team, open }) => {
  const { id, path } = await submit(team, PLAN);
  await team.owner.api.comment.add.mutate({ reviewId: id, body: "Why?", quote: "memory" });
  const page = await open(team.owner, "/healthz", PHONE);
  await page.addInitScript(becomeIos16);
  await page.route("**/*.css", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ contentType: "text/css", body: stylesOfIos16(await response.text()) });
  });
  async function visit(address: string) {
    await page.goto(address);
    await page.waitForFunction(() => "popover" in document.body);
  }

  await visit(`/sign-in?next=${path}`);
  await visit(path);
  await openAndCloseMenu(page);
  await expect(page.locator(".md p", { hasText: "memory" })).not.toHaveCSS("background-color", "rgba(0, 0, 0, 0)");

  const heightOfBox = async () => (await commentBox(page).boundingBox()).height;
  const oneLine = await heightOfBox();
  await commentBox(page).fill("One\nTwo\nThree");
  await expect.poll(heightOfBox).toBeGreaterThan(oneLine + 30);
  // The keyboard covers the window, and only the visual viewport shrinks.
  const setVisibleHeight = (value: number) =>
    page.evaluate((value) => {
      Object.defineProperty(visualViewport, "height", { value, configurable: true });
      visualViewport.dispatchEvent(new Event("resize"));
      return document.querySelector("[aria-label=Decision]").getBoundingClientRect().bottom;
    }, value);
  expect(await setVisibleHeight(500)).toBe(500);
  expect(await setVisibleHeight(844)).toBe(844);
  await button(page, "Post").tap();
  await expect.poll(heightOfBox).toBe(oneLine);
  await button(page, "Approve").tap();
  await expect(bar(page)).toContainText("Approved");

  await visit(`/projects/${team.projectId}/board`);
  await button(page, "New task").tap();
  await page.getByLabel("Title").fill("Retire coupons");
  await button(page, "Create task").tap();
  await expect(page).toHaveURL(/\/tasks\//);

  // A panel inside a container is still placed beside its button, and over the page's bars.
  const result = await team.agent.api.result.submit.mutate(resultOf([addedFile("a.ts", "a"), addedFile("b.ts", "b")]));
  await visit(`/reviews/${result.id}`);
  await page.addStyleTag({ content: "main { contain: layout; margin-top: 100px }" });
  await button(page, "Files").tap();
  const [files, panel] = [await button(page, "Files").boundingBox(), page.locator(".\\:popover-open")];
  await expect.poll(async () => Math.round((await panel.boundingBox()).y - files.y - files.height)).toBe(6);
  await panel.getByText("b.ts").tap();
  await expect(panel).toHaveCount(0);
});

test("a tap outside closes a menu on iOS 17, and a browser that is too old is told so", async ({ team, open }) => {
  const { path } = await submit(team, PLAN);
  const page = await open(team.owner, "/healthz", PHONE);
  await page.addInitScript(becomeIos17);
  await page.goto(path);
  await expect(page.locator("[aria-label=Versions]")).toHaveAttribute("popover", "manual");
  await openAndCloseMenu(page);

  await page.addInitScript(() => delete CSS.registerProperty);
  await page.goto(path, { waitUntil: "commit" });
  await expect(page.getByRole("heading", { name: "This browser is too old for Countersign" })).toBeVisible();
});
