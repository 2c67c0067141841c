import { defineConfig } from "@playwright/test";
import { LEFT_OUT_HERE } from "./e2e/support/unix-only.mjs";
import { launchOptions } from "./scripts/chromium.mjs";

/** These test the browser's side alone; what they ask of the server, the API suite asks on both databases. */
const SAME_ON_ANY_DATABASE = [
  ...["accounts", "choices", "data", "devices", "erased-drafts", "every-page", "harness", "long-inbox", "lost-answers"],
  ...["notifications", "repositories", "restored", "reverse-proxy", "review-reading", "review-unposted", "revoked"],
  ...["rules", "slips", "studio-views", "threads", "asking", "languages", "old-ios", "plan-code", "plan-looks"],
  ...["policy-offer", "request", "slow-loading", "first-screen", "task-page", "lost-access"],
  ...["sessions", "permission-prompts", "search-and-audit"],
].map((name) => `**/${name}.spec.ts`);

const { args, ...chromium } = launchOptions();
/** A name other than localhost makes a page as insecure as one on a LAN. */
const LAN_NAME = "--host-resolver-rules=MAP desk.internal 127.0.0.1";

export default defineConfig({
  projects: [
    { name: "browser", testDir: "e2e/browser" },
    // CI runs the others on Postgres alone.
    { name: "system", testDir: "e2e/system", ...(process.env.POSTGRES_FOLLOWS && { testMatch: SAME_ON_ANY_DATABASE }) },
  ],
  testMatch: "*.spec.ts",
  testIgnore: [...LEFT_OUT_HERE, ...(process.env.TEST_DATABASE_URL ? SAME_ON_ANY_DATABASE : [])],
  globalSetup: "./e2e/support/empty-database.ts",
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    launchOptions: { ...chromium, args: [...args, LAN_NAME] },
    viewport: { width: 1440, height: 900 },
    actionTimeout: 15_000,
  },
});
