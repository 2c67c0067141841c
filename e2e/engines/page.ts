// What a person does in a page, over WebDriver. Each step waits until it can be done.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { WebDriver, WebElement } from "selenium-webdriver";
import { eventually } from "../support/eventually";

/** Runs in the page: the last shown element that matches and holds the text, which is the innermost. */
function lastShown(selector: string, text: string) {
  const matching = [...document.querySelectorAll(selector)].filter(
    (element) => element.getClientRects().length > 0 && element.textContent.includes(text),
  );
  return matching.findLast((element) => element.textContent.trim() === text) ?? matching.at(-1) ?? null;
}

/** Runs in the page: where the words are, once they are in the middle of the window and have stopped moving. */
async function edgesOf(block: Element, words: string) {
  const node = [...block.childNodes].find(({ nodeValue }) => nodeValue?.includes(words));
  const range = new Range();
  range.setStart(node, node.nodeValue.indexOf(words));
  range.setEnd(node, node.nodeValue.indexOf(words) + words.length);
  block.scrollIntoView({ block: "center" });
  const { left, right, top, height } = range.getBoundingClientRect();
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const isStill = range.getBoundingClientRect().top === top;
  return isStill && { left: Math.ceil(left), right: Math.floor(right), y: Math.round(top + height / 2) };
}

/** Runs in the page: whether the element is clear of the sticky bars, and neither it nor its dialog is moving. */
async function isPressable(element: Element) {
  const isOnTop = () => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  };
  if (!isOnTop()) element.scrollIntoView({ block: "center", inline: "center" });
  const { top } = element.getBoundingClientRect();
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  return isOnTop() && element.getBoundingClientRect().top === top && !element.matches("[aria-disabled=true]");
}

/** Runs in the page. */
function recordFaults() {
  globalThis.faults = [];
  const record = (fault: unknown) => globalThis.faults.push(`${fault}`);
  // That one only says that some work was put off until the next frame.
  addEventListener("error", ({ message }) => message.startsWith("ResizeObserver loop") || record(message));
  addEventListener("unhandledrejection", ({ reason }) => record(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => record(violatedDirective));
}

/** Runs in the page. */
function faultsNow(): string[] {
  const fields = document.querySelectorAll(
    "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio])",
  );
  const zooms = (field: Element) => field.getClientRects().length && parseFloat(getComputedStyle(field).fontSize) < 16;
  return [
    ...(globalThis.faults ?? []),
    ...(document.documentElement.scrollWidth > innerWidth ? ["The page scrolls sideways."] : []),
    ...[...fields]
      .filter((field) => innerWidth < 768 && zooms(field))
      .map(({ outerHTML }) => `iOS zooms in on ${outerHTML}`),
  ];
}

export function pageOf(driver: WebDriver, name: string) {
  const run = <Result>(script: (...args) => Result, ...args: unknown[]) =>
    driver.executeScript(script, ...args) as Promise<Awaited<Result>>;

  async function find(selector: string, text: string) {
    const element = (await run(lastShown, selector, text)) as unknown as WebElement;
    if (!element)
      throw new Error(
        `No ${selector} shows "${text}" in:\n${await run(() => document.querySelector("main")?.textContent)}`,
      );
    return element;
  }
  const see = (selector: string, text = "") => eventually(() => find(selector, text));

  const press = (selector: string, text = "") =>
    eventually(async () => {
      const element = await find(selector, text);
      if (!(await run(isPressable, element))) throw new Error(`The ${selector} "${text}" cannot be pressed.`);
      await element.click();
      return element;
    });

  return {
    run,
    see,
    press,
    button: (text: string) => press("button", text),
    seeNo: (selector: string, text = "") =>
      eventually(async () => {
        if (await run(lastShown, selector, text)) throw new Error(`A ${selector} still shows "${text}".`);
      }),
    pressAt: (x: number, y: number) =>
      driver.actions({ async: true }).move({ x, y, duration: 0 }).press().release().perform(),
    keys: (...keys: string[]) =>
      driver
        .switchTo()
        .activeElement()
        .sendKeys(...keys),

    async fill(selector: string, text: string) {
      await (await press(selector)).sendKeys(text);
    },

    async goto(url: string) {
      await driver.get(url);
      await run(recordFaults);
    },

    dragOver: (words: string) =>
      eventually(async () => {
        await run(() => getSelection().removeAllRanges());
        const edges = await run(edgesOf, await find(".md p", words), words);
        if (!edges) return false;
        const to = (x: number) => ({ x, y: edges.y, duration: 0 });
        await driver.actions({ async: true }).move(to(edges.left)).press().move(to(edges.right)).release().perform();
        return (await run(() => `${getSelection()}`)) === words;
      }),

    /** Sizes the page itself, whatever the window has around it. */
    async resize(width: number, height: number) {
      await eventually(async () => {
        const [inner, outer] = [await run(() => [innerWidth, innerHeight]), await driver.manage().window().getRect()];
        if (inner[0] === width && inner[1] === height) return;
        const size = { width: outer.width + width - inner[0], height: outer.height + height - inner[1] };
        await driver
          .manage()
          .window()
          .setRect({ x: 0, y: 0, ...size });
        throw new Error(`The page is ${inner.join(" by ")}.`);
      });
    },

    /** Fails if a script has, or if the page does not fit a phone. With SCREENSHOTS set, saves a picture in that folder. */
    async check(step: string) {
      const folder = process.env.SCREENSHOTS;
      if (folder) {
        mkdirSync(folder, { recursive: true });
        const file = `${name}-${await run(() => innerWidth)}-${step}.png`;
        writeFileSync(join(folder, file), await driver.takeScreenshot(), "base64");
      }
      const faults = await run(faultsNow);
      if (faults.length > 0) throw new Error(`At "${step}": ${faults.join("\n")}`);
    },
  };
}

export type Page = ReturnType<typeof pageOf>;
