import { rmSync } from "node:fs";
import { type Browser, type BrowserContextOptions, chromium } from "@playwright/test";
import { cookiesOf } from "../../e2e/support/browser";
import { scratchFolder, startServer } from "../../e2e/support/server";
import { createTeam, type Person } from "../../e2e/support/team";
import { launchOptions } from "../../scripts/chromium.mjs";
import type { Figure } from "./table";

/** What a row is given. Everything that it starts through this is stopped when the row ends. */
export function createBench(report?: (figure: Figure) => void, longerLived?) {
  const cleanUps: (() => unknown)[] = [];
  const afterwards = (cleanUp: () => unknown) => cleanUps.unshift(cleanUp);
  const made = new Map();
  let browser: Browser | undefined;

  return {
    report,
    afterwards,

    /** What `make` gives, made once for all the rows on this database. */
    shared<Made>(make: (bench) => Promise<Made>): Promise<Made> {
      if (!made.has(make)) made.set(make, longerLived ? longerLived.shared(make) : make(this));
      return made.get(make);
    },

    async startTeam(options?: Parameters<typeof startServer>[0]) {
      const server = await startServer(options);
      afterwards(server.stop);
      return { server, team: await createTeam(server) };
    },

    folder() {
      const folder = scratchFolder();
      afterwards(() => rmSync(folder, { recursive: true, force: true }));
      return folder;
    },

    /** A blank page in a browser of its own, signed in to `url` as `person` if one is given. */
    async newPage(url: string, person?: Person, options: BrowserContextOptions = {}) {
      if (!browser) {
        browser = await chromium.launch(launchOptions());
        afterwards(() => browser.close());
      }
      const context = await browser.newContext({ baseURL: url, viewport: { width: 1440, height: 900 }, ...options });
      // tsx wraps named functions in this helper, also those that are sent to the page.
      await context.addInitScript("globalThis.__name = (value) => value");
      if (person) await context.addCookies(cookiesOf(person, url));
      return context.newPage();
    },

    async cleanUp() {
      for (const cleanUp of cleanUps) await cleanUp();
    },
  };
}

export type Bench = ReturnType<typeof createBench>;
/** The next row starts while what is `resting` goes on. */
export type Row = (bench: Bench) => Promise<void> | Promise<{ resting: Promise<void> }>;
