import type { Locator, Page } from "@playwright/test";
import { expect, PHONE, test } from "../../support/browser";
import { bar, button, commentBox, status, submit, thread } from "../../support/review-page";

/** Where an element's first and last characters are, from the left. */
const endsOf = (element: Locator) =>
  element.evaluate(({ firstChild }) =>
    [0, firstChild.nodeValue.length - 1].map((at) => {
      const range = new Range();
      range.setStart(firstChild, at);
      range.setEnd(firstChild, at + 1);
      return range.getBoundingClientRect().left;
    }),
  );

test("a Persian plan runs from the right, its code from the left, and its reader's keyboard works", async ({
  team,
  open,
}) => {
  const plan =
    "# سبد خرید\n\nاز `--force` در `src/cart/` و `.github/workflows/` استفاده نکنید.\n\n- مورد اول\n- مورد دوم";
  const page = await open(team.owner, (await submit(team, plan)).path);
  await expect(page.locator(".md code")).toHaveCount(3);
  for (const code of await page.locator(".md code").all()) {
    const [first, last] = await endsOf(code);
    expect(first).toBeLessThan(last);
  }
  await expect(page.locator(".md li").first()).toHaveCSS("direction", "rtl");
  await expect(page.locator(".md ul")).toHaveCSS("padding-left", "0px");

  await page.locator("body").dispatchEvent("keydown", { key: "پ", code: "KeyM" });
  await expect(commentBox(page)).toBeFocused();
  await commentBox(page).fill("ببین ＠Proj");
  await expect(commentBox(page)).toHaveCSS("direction", "rtl");
  // The Enter that confirms a composition, as Safari sends it.
  await commentBox(page).dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  await expect(commentBox(page)).toHaveValue("ببین ＠Proj");
  await page.keyboard.press("Enter");
  await expect(commentBox(page)).toHaveValue("ببین ＠Project Owner ");
});

/** Does to each text node what Chrome's translation does. Capitals stand for the other language. */
const translate = (page: Page) =>
  page.evaluate(() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (!text.data.trim() || text.parentElement.closest("script, textarea, font")) continue;
      const font = document.createElement("font");
      font.append(Object.assign(document.createElement("font"), { textContent: text.data.toUpperCase() }));
      text.replaceWith(font);
    }
  });

test("a translated review can be discussed and decided, and stays up to date", async ({ team, open }) => {
  const { path } = await submit(team, "# Cache prices\n\nKeep them for an hour.\n\nThen ask again.");
  const page = await open(team.owner, path, PHONE);
  await expect(page.getByText("Nothing yet.")).toBeVisible();
  await translate(page);
  await page.getByText("KEEP THEM FOR AN HOUR.", { exact: true }).tap();
  await button(page, "Comment").tap();
  await page.getByRole("dialog").getByRole("textbox").fill("Too long");
  await page.keyboard.press("Control+Enter");
  await expect(thread(page, "Too long").locator("blockquote")).toHaveText("Keep them for an hour.");

  await translate(page);
  await commentBox(page).fill("And why?");
  await button(page, "POST").tap();
  await expect(page.getByRole("heading", { name: /discussion 2 open/i })).toBeVisible();

  await translate(page);
  await button(page, "APPROVE").tap();
  await expect(bar(page)).toContainText("Approved by Project Owner");
  await expect(status(page)).not.toContainText(/needs/i);
  await translate(page);
  await page.getByRole("link", { name: "INBOX" }).tap();
  await expect(page.getByRole("heading", { name: "Inbox", exact: true })).toBeVisible();
});
