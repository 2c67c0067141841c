// Usage: build.mjs [client] [server] [app]. With no argument it builds all three. What is up to date is skipped.
// "client" is Prisma's, which type checking needs. "server" is dist/, and includes it. "app" is out/.
import { buildApp, buildClient, buildServer } from "./build/parts.mjs";

const TARGETS = { client: buildClient, server: buildServer, app: buildApp };

const names = new Set(process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TARGETS));
for (const name of names) {
  if (!Object.hasOwn(TARGETS, name)) throw new Error(`Unknown target "${name}". Use client, server or app.`);
}
if (names.has("server")) names.delete("client");

// A failure waits for the other target, so that no build is left running.
for (const { reason } of await Promise.allSettled([...names].map((name) => TARGETS[name]()))) {
  if (!reason) continue;
  console.error(reason.message);
  process.exitCode = 1;
}
