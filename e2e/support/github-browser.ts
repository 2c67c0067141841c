import { test as base } from "./browser";
import { type GitHubStandIn, startGitHub } from "./github";
import { startServer } from "./server";

/** The browser fixtures, on a server whose GitHub is the stand-in. */
export const test = base.extend<object, { github: GitHubStandIn }>({
  github: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const github = await startGitHub();
      await use(github);
      github.stop();
    },
    { scope: "worker" },
  ],
  server: [
    async ({ github }, use) => {
      const server = await startServer({ env: github.env });
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
});
