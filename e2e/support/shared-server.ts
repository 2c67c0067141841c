import type { TestProject } from "vitest/node";
import { startServer } from "./server";
import { createTeam } from "./team";

/** A global set-up: the server of the test files that need none of their own. */
export default async function startSharedServer(project: TestProject) {
  const server = await startServer();
  const { projectId, owner } = await createTeam(server);
  project.provide("shared", { url: server.url, projectId, headers: owner.headers });
  return server.stop;
}
