import type { TestProject } from "vitest/node";
import { startServer } from "./server";
import { foundersOf } from "./team";

/** A global set-up: the server of the test files that need none of their own. */
export default async function startSharedServer(project: TestProject) {
  const server = await startServer();
  project.provide("shared", await foundersOf(server));
  return server.stop;
}
