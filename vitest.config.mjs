import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { LEFT_OUT_HERE } from "./e2e/support/unix-only.mjs";

const project = (name, include, options = {}) => ({ extends: true, test: { name, include, ...options } });
const EMPTY_DATABASE = "e2e/support/empty-database.ts";
/** These start no server, or are about the developer's machine alone, so a second database has nothing to show. */
const WITHOUT_DATABASE = [
  ...[
    "client-package",
    "connect",
    "doctor",
    "gate-tools",
    "git-set-ups",
    "harness-status",
    "killed-hook",
    "one-install",
    "oldest-ios",
    "other-agents",
    "outgoing-proxy",
  ],
  ...["read-only-files", "restart-answers", "sandbox", "state-manager", "workbench"],
  // These are about the real clients. The API tests and the chaos run have their server's half on Postgres.
  ...["claude", "mcp-clients", "agents/messages", "agents/stops", "system/agents/permission-prompts"],
].map((name) => `**/${name}.test.ts`);
/** These are about the database itself. CI runs the other system tests that have one on Postgres alone. */
const ABOUT_STORAGE = ["storage/*", "upgrades/*", "load/strain", "activity/search"].map((name) => `**/${name}.test.ts`);
const systemTests = process.env.POSTGRES_FOLLOWS
  ? [...WITHOUT_DATABASE, ...ABOUT_STORAGE].map((glob) => `e2e/system/${glob.replace("system/", "")}`)
  : ["e2e/system/**/*.test.ts"];
const onRealParts = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  expect: { poll: { timeout: 15_000 } },
  globalSetup: EMPTY_DATABASE,
};
const withSharedServer = {
  ...onRealParts,
  exclude: [...LEFT_OUT_HERE, ...(process.env.TEST_DATABASE_URL ? WITHOUT_DATABASE : [])],
  globalSetup: [EMPTY_DATABASE, "e2e/support/shared-server.ts"],
};

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL("src", import.meta.url)) } },
  test: {
    maxWorkers: 2,
    // No test replaces a module, so a worker need not load them all again for each file.
    isolate: false,
    projects: [
      project("unit", ["src/**/*.test.ts", "e2e/docs/*.test.ts", "scripts/*.test.ts"], { testTimeout: 20_000 }),
      project("api", ["e2e/api/**/*.test.ts"], withSharedServer),
      project("system", systemTests, withSharedServer),
      project("agents", ["e2e/agents/**/*.test.ts"], { ...withSharedServer, testTimeout: 180_000 }),
      project("engines", ["e2e/engines/**/*.test.ts"], { ...onRealParts, testTimeout: 180_000, hookTimeout: 120_000 }),
      project("corpus", ["e2e/corpus/**/*.test.ts"], onRealParts),
    ],
  },
});
