import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import type { Page } from "@playwright/test";
import type { Team } from "./team";

const TARGET = {
  machine: "laptop",
  repository: "/src/shop",
  worktree: "/src/shop-limits",
  branch: "rate-limits",
};

/** Submits a plan, or its next version. */
export async function submit({ agent }: Team, markdown: string, sessionId = "session") {
  const submitted = await agent.api.plan.submit.mutate({ markdown, sessionId, target: TARGET });
  return { ...submitted, path: `/reviews/${submitted.id}` };
}

/** What the agent is told. It waits until there is something to tell. */
export const outcomeOf = ({ agent }: Team, { id, digest }, deadline?: string) =>
  agent.api.review.wait.mutate({ id, digest, waitMs: 50_000, deadline });

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const regionOf = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const commentBox = (page: Page) => page.getByLabel("Comment");
export const status = (page: Page) => regionOf(page, "Status");
export const bar = (page: Page) => page.getByRole("region", { name: "Decision" });
export const thread = (page: Page, text: string) => page.getByRole("article").filter({ hasText: text });

/** The middle of the left and right edges of some words of the document. */
export async function edgesOf(page: Page, words: string) {
  const block = page.locator(".md").getByText(words).last();
  await block.evaluate((element) => element.scrollIntoView({ block: "center" }));
  return block.evaluate((element, words) => {
    const node = [...element.childNodes].find(({ nodeValue }) => nodeValue?.includes(words));
    const range = new Range();
    range.setStart(node, node.nodeValue.indexOf(words));
    range.setEnd(node, node.nodeValue.indexOf(words) + words.length);
    const { left, right, top, height } = range.getBoundingClientRect();
    return { left: left + 1, right: right - 1, y: top + height / 2 };
  }, words);
}

export async function dragOver(page: Page, words: string) {
  const { left, right, y } = await edgesOf(page, words);
  await page.mouse.move(left, y);
  await page.mouse.down();
  await page.mouse.move(right, y, { steps: 2 });
  await page.mouse.up();
}

/** The passages that are painted as having an open thread. */
export const highlighted = (page: Page) =>
  page.evaluate(() =>
    [...(CSS.highlights.get("thread") ?? [])].map(({ startContainer, startOffset, endContainer, endOffset }) => {
      const range = new Range();
      range.setStart(startContainer, startOffset);
      range.setEnd(endContainer, endOffset);
      return range.toString();
    }),
  );

/** A way to the test's server that the test can break. */
export async function startLink(server: { url: string }) {
  let state: "up" | "deaf" | "down" = "up";
  const connections = new Set<Socket>();
  const proxy = createServer((browser) => {
    if (state === "down") return browser.destroy();
    const upstream = connect(Number(new URL(server.url).port), "127.0.0.1");
    let isWebSocket = false;
    browser.on("data", (bytes) => {
      isWebSocket ||= bytes.includes("Upgrade: websocket");
      upstream.write(bytes);
    });
    upstream.on("data", (bytes) => (isWebSocket && state === "deaf") || browser.write(bytes));
    for (const end of [browser, upstream]) {
      connections.add(end);
      end.on("error", () => {}).on("close", () => [browser.end(), upstream.end()]);
    }
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://localhost:${(proxy.address() as AddressInfo).port}`,
    /** When "deaf", requests work, but the page hears no live changes and does not know it. */
    set(next: typeof state) {
      state = next;
      if (state === "down") for (const connection of connections) connection.destroy();
    },
  };
}
