import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.mjs";

/** These test the browser's side alone; what they ask of the server, the API suite asks on both databases. */
const SAME_ON_ANY_DATABASE = [
  ...["accounts", "choices", "data", "devices", "erased-drafts", "every-page", "harness", "long-inbox", "lost-answers"],
  ...["notifications", "repositories", "restored", "reverse-proxy", "review-reading", "review-unposted", "revoked"],
  ...["rules", "slips", "threads"],
].map((name) => `**/${name}.spec.ts`);

export default defineConfig({
  testDir: "e2e/browser",
  testIgnore: process.env.TEST_DATABASE_URL ? SAME_ON_ANY_DATABASE : [],
  globalSetup: "./e2e/support/empty-database.ts",
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions: launchOptions(), viewport: { width: 1440, height: 900 }, actionTimeout: 15_000 },
});
