import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const project = (name, include, options = {}) => ({ extends: true, test: { name, include, ...options } });
const onRealParts = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  expect: { poll: { timeout: 15_000 } },
  globalSetup: "e2e/support/empty-database.ts",
};

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL("src", import.meta.url)) } },
  test: {
    maxWorkers: 2,
    projects: [
      project("unit", ["src/**/*.test.ts"], { testTimeout: 20_000 }),
      project("api", ["e2e/api/**/*.test.ts"], onRealParts),
      project("corpus", ["e2e/corpus/**/*.test.ts"], onRealParts),
    ],
  },
});
