// The main stories, for the engines that the other suites do not run.
import { Key } from "selenium-webdriver";
import { afterAll, beforeAll, expect, test } from "vitest";
import { THEME_KEY } from "../../src/components/platform/ui/theme-script";
import { eventually } from "../support/eventually";
import { addedFile, resultOf } from "../support/results";
import { outcomeOf, submit } from "../support/review-page";
import { OWNER, startServer, type TestServer } from "../support/server";
import { reportedSession } from "../support/sessions";
import { createTeam, postSignIn, type Team } from "../support/team";
import { type Engine, launch } from "./launch";
import { type Page, pageOf } from "./page";

const planWith = (store: string) => `# Limit requests

Count requests in ${store} for each key.

Refuse the excess politely.

| Route | Limit | Why |
| --- | --- | --- |
| \`/cart\` | 60 a minute | It is cheap |
| \`/search\` | 10 a minute | It reads the whole catalogue |

\`\`\`mermaid
flowchart LR
  Request --> Counter --> Shop
\`\`\`

## Steps

- [x] Edit \`src/limits.ts\`
- [ ] Run the tests
`;

/** Runs in the page. Most of a flowchart is its boxes' fill. */
async function schemeOfDiagram() {
  const image = document.querySelector<HTMLImageElement>(".md-picture img");
  await image.decode();
  const canvas = document.createElement("canvas").getContext("2d");
  canvas.drawImage(image, 0, 0, 300, 150);
  const { data } = canvas.getImageData(0, 0, 300, 150);
  const reds = data.filter((_, index) => index % 4 === 0 && data[index + 3] === 255).sort();
  const isInverted = getComputedStyle(image).filter.includes("invert");
  return reds.length > 0 && (reds[reds.length >> 1] < 128 === isInverted ? "light" : "dark");
}

const DECISION = "[aria-label=Decision]";

export function tellStories(engine: Engine) {
  let server: TestServer;
  let browser: Awaited<ReturnType<typeof launch>>;
  let page: Page;

  beforeAll(async () => {
    server = await startServer({ admin: false });
    browser = await launch(engine);
    page = pageOf(browser.driver, engine);
  });
  afterAll(() => Promise.all([browser?.stop(), server?.stop()]));

  async function signUpOrIn() {
    const isFirst = !(await postSignIn(server.url, OWNER)).ok;
    await page.goto(`${server.url}/healthz`);
    await browser.driver.manage().deleteAllCookies();
    await page.goto(isFirst ? server.setupLink : server.url);
    await page.fill("[type=email]", OWNER.email);
    await page.fill("[type=password]", OWNER.password);
    if (isFirst) {
      await page.fill("[name=name]", "First Owner");
      await page.fill("[name=projectName]", "Workshop");
    }
    await page.check("sign-in");
    await page.press("[type=submit]");
    await page.see("h1", "Inbox");
  }

  /** The page as the server sent it, which stays so because a sandbox runs no script. */
  async function readFirstScreen(path: string) {
    await page.run(async (path) => {
      const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-same-origin" });
      const html = await (await fetch(path)).text();
      const styles = "<style>first-screen{display:block!important}</style>";
      frame.srcdoc = html.replace('shadowrootmode="closed"', 'shadowrootmode="open"') + styles;
      frame.style.cssText = "position:fixed;inset:0;width:100%;height:100%;z-index:99";
      await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));
    }, path);
    const placeIn = (isDrawn: boolean) =>
      page.run((isDrawn) => {
        const drawn = document.querySelector("iframe").contentDocument.querySelector("first-screen").shadowRoot;
        const { left, top } = (isDrawn ? drawn : document).querySelector(".md p").getBoundingClientRect();
        return { left: Math.round(left), top: Math.round(top) };
      }, isDrawn);
    await eventually(async () => expect(await placeIn(true)).toEqual(await placeIn(false)));
    await page.check("first-screen");
    await page.run(() => document.querySelector("iframe").remove());
  }

  async function reviewPlan(team: Team, theme: string) {
    await page.goto(server.url);
    await page.see("h1", "Inbox");
    const first = await submit(team, planWith("memory"));
    await page.see("main a", "Limit requests");
    await page.check("inbox");
    await page.press("main a", "Limit requests");
    await page.see(".md td", "60 a minute");

    await page.goto(server.url + first.path);
    await page.seeNo("first-screen");
    await page.see(".md p", "Count requests");
    await readFirstScreen(first.path);
    await page.see(".md-picture img");
    expect(await page.run(schemeOfDiagram)).toBe(theme);
    await page.check("plan");

    await page.dragOver("memory");
    await page.see("[role=toolbar]");
    await page.check("selection");
    await page.press("[role=toolbar] button", "Comment");
    await page.fill("[aria-label='Your remark']", "Lost at a restart?");
    await page.check("composer");
    await page.button("Start thread");
    await page.seeNo("[aria-label='Your remark']");
    await page.dragOver("politely");
    await page.press("[role=toolbar] button", "Suggest");
    await page.press("[aria-label=Replacement]");
    await page.keys(Key.END, " with 429");
    await page.button("Send suggestion");
    await page.seeNo("[aria-label=Replacement]");
    await page.see("article", "with 429");

    const box = await page.see(`${DECISION} textarea`);
    const { height } = await box.getRect();
    await page.fill(`${DECISION} textarea`, ["Use Redis.", "Keep the rest.", "Thanks."].join(Key.RETURN));
    expect(await box.getAttribute("value")).toBe("Use Redis.\nKeep the rest.\nThanks.");
    expect((await box.getRect()).height).toBeGreaterThan(height + 20);
    await page.check("threads");
    await page.button("Request changes");
    const told = JSON.stringify(await outcomeOf(team, first));
    for (const words of ["Use Redis.", "Lost at a restart?", "politely with 429"]) expect(told).toContain(words);

    await submit(team, planWith("Redis"));
    await page.see(".md ins", "Redis");
    await page.check("changes");
    await page.button("Changes");
    await page.seeNo(".md ins");
    await page.see(".md-picture img");

    await page.press("[aria-haspopup=menu]", "Version");
    await page.see("[role=menuitemradio]", "Version 1");
    await page.check("menu");
    await page.pressAt(380, 4);
    await page.seeNo("[role=menu]");

    await page.press("[title='Edit (E)']");
    await page.press(".cm-line", "Refuse the excess");
    await page.keys(Key.END, " Log it.");
    await page.check("editor");
    await page.button("Save as version 3");
    await page.see(".md", "Log it.");
    const waiting = outcomeOf(team, { id: first.id, digest: undefined });
    await page.press(`${DECISION} button`, "Approve");
    expect((await waiting).approved.content).toContain("Refuse the excess politely. Log it.");
    await page.see(DECISION, "Approved");
    await page.check("approved");
  }

  async function reviewResult({ agent, owner }: Team) {
    const changes = [addedFile("src/limits.ts", "export const LIMIT = 60; // for each key, in any one minute")];
    const { id } = await agent.api.result.submit.mutate({ ...resultOf(changes), summary: "Added the limit." });
    await page.goto(`${server.url}/reviews/${id}`);
    await page.seeNo("first-screen");
    await page.see(".diff-line", "export const LIMIT");
    await page.check("result");
    await page.press("button.diff-numbers");
    await page.fill("[aria-label='Your remark']", "Why sixty?");
    await page.button("Start thread");
    await page.seeNo("[aria-label='Your remark']");
    await page.see(".diff-note");
    await page.check("line-comment");
    const { comments } = await owner.api.review.get.query({ id });
    expect(JSON.stringify(comments)).toContain("Why sixty?");
    await page.press(`${DECISION} button`, "Approve");
    await page.see(DECISION, "Accepted");
  }

  async function addTask({ owner, projectId }: Team) {
    await page.goto(`${server.url}/projects/${projectId}/board`);
    await page.see("main a", "Limit requests");
    await page.check("board");
    await page.button("New task");
    await page.see("dialog");
    await page.check("dialog");
    await page.pressAt(8, 8);
    await page.seeNo("dialog");
    await page.button("New task");
    await page.fill("dialog input", "Retire coupons");
    await page.button("Create task");
    await page.seeNo("dialog");
    await page.see("main", "Retire coupons");
    expect(JSON.stringify(await owner.api.task.list.query({ projectId }))).toContain("Retire coupons");
  }

  async function replyToAgent(team: Team) {
    const session = reportedSession(team);
    await session.ask("Shall I keep `oldName`?");
    await page.goto(`${server.url}/agents/${session.id}`);
    await page.fill("main textarea", "Keep an alias.");
    await page.button("Send");
    await page.see("main", "Sent. The agent does not have it yet");
    expect(JSON.stringify(await session.orders())).toContain("Keep an alias.");
    await page.check("agent");
  }

  test.for([
    [390, 844, "light"],
    [1440, 900, "dark"],
  ] as const)(
    `${engine} at %i px: from signing in to a plan, its result and its agent`,
    async ([width, height, theme]) => {
      await page.resize(width, height);
      await signUpOrIn();
      await page.run((key, theme) => localStorage.setItem(key, theme), THEME_KEY, theme);
      const team = await createTeam(server);
      await reviewPlan(team, theme);
      await reviewResult(team);
      await addTask(team);
      await replyToAgent(team);
    },
  );
}
