import { type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import { type GitHubStandIn, startGitHub } from "./github";
import { createMachine, type Machine } from "./machine";
import { type Receiver, startReceiver } from "./receiver";
import { OWNER, startServer, type TestServer } from "./server";
import { createTeam, newPerson, type Person, signIn, type Team } from "./team";

export { expect };

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export type Open = (person: Person, path: string, options?: BrowserContextOptions) => Promise<Page>;

export const cookiesOf = (person: Person, url: string) =>
  person.headers.cookie
    .split("; ")
    .map((pair) => ({ name: pair.slice(0, pair.indexOf("=")), value: pair.slice(pair.indexOf("=") + 1), url }));

/** Leaves the app first: a page that lost its session would go to sign-in by itself, and cut the next visit short. */
export async function forgetSession(page: Page) {
  await page.goto(new URL("/healthz", page.url()).href);
  await page.context().clearCookies({ domain: "localhost" });
}

interface WorkerFixtures {
  github: GitHubStandIn;
  receiver: Receiver;
  server: TestServer;
  founders: Team;
}

// A spec that adds a worker fixture or changes a launch option gets a new worker, browser and server, so all are here.
export const test = base.extend<{ team: Team; machine: Machine; open: Open }, WorkerFixtures>({
  github: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const github = await startGitHub();
      await use(github);
      github.stop();
    },
    { scope: "worker" },
  ],
  receiver: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const receiver = await startReceiver();
      await use(receiver);
      receiver.stop();
    },
    { scope: "worker" },
  ],
  server: [
    async ({ github, receiver }, use) => {
      const server = await startServer({ env: { ...github.env, ...receiver.env } });
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  founders: [
    async ({ server }, use) => use(await createTeam(server, { owner: await signIn(server.url, OWNER) })),
    { scope: "worker" },
  ],

  /** A project whose owner is in no other project of interest, so that each test has an inbox of its own. */
  team: async ({ server, founders: { projectId, owner: founder } }, use) => {
    const owner = await newPerson({ url: server.url, projectId, headers: founder.headers }, "Project Owner");
    await use(await createTeam(server, { owner }));
  },

  machine: async ({ team: _ }, use) => {
    const machine = createMachine();
    await use(machine);
    await machine.remove();
  },

  /** Opens a page as that person, in a browser of their own. Any script error or CSP violation fails the test. */
  open: async ({ browser, server }, use) => {
    const contexts = [];
    const faults = [];
    await use(async (person, path, options = {}) => {
      const context = await browser.newContext({ baseURL: server.url, ...options });
      contexts.push(context);
      await context.addCookies(cookiesOf(person, server.url));
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "console",
        (message) => message.text().includes("Content Security Policy") && faults.push(message.text()),
      );
      await page.goto(path);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});
