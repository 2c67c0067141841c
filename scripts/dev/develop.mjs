// Runs the server, the connector and Next behind one address, and restarts the first two when their code changes.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Mutex } from "async-mutex";
import { freePort } from "../free-port.mjs";
import { binOf } from "../run.mjs";
import { startChild, stopChildren } from "./children.mjs";
import { createMachine } from "./machine.mjs";
import { createPackage, LINKED_FOLDERS, listRoutes } from "./package.mjs";
import { HOST, startProxy } from "./proxy.mjs";
import { PASSWORD, PEOPLE } from "./samples.mjs";
import { seed } from "./seed.mjs";
import { watchFolders } from "./watch.mjs";

const end = (code) => stopChildren().then(() => process.exit(code));

async function startNext() {
  const port = await freePort();
  await startChild("pages", [binOf("next"), "dev", "--hostname", HOST, "--port", `${port}`], {
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
    readyLine: /Ready in/,
  }).ready;
  return port;
}

const instructionsFor = (url, repository) => `
Countersign is ready at ${url}

Sign in with the password ${PASSWORD}, as one of:
${Object.values(PEOPLE)
  .map(({ email, role }) => `  ${email.padEnd(24)}${role}`)
  .join("\n")}

The connected repository is ${repository}
Ctrl+C stops everything. To start again with fresh data: npm run dev -- --reset
`;

async function run({ port, folder, reset }) {
  const serverPort = await freePort();
  /** Held while the server is being replaced. */
  const restarting = new Mutex();
  const releaseFirstStart = await restarting.acquire();
  /** Why there is no server, until an edit mends that. */
  let failure;
  let next;
  // First, so that a second `npm run dev` stops before it touches the data of the first.
  const url = await startProxy(port, {
    serverPort: () => restarting.waitForUnlock().then(() => (failure ? Promise.reject(failure) : serverPort)),
    nextPort: () => next,
  });
  next = startNext();
  next.catch(fail);

  // Written last, so that seeding that was interrupted starts over.
  const addressFile = join(folder, "address");
  const earlierUrl = !reset && existsSync(addressFile) ? readFileSync(addressFile, "utf8") : null;
  if (!earlierUrl) rmSync(folder, { recursive: true, force: true });

  const product = await createPackage(join(folder, "package"));
  const machine = createMachine(folder, product.cli);
  let sources = new Set(await product.bundle());
  let routes;
  let server;
  let connector;

  async function startServer() {
    routes = listRoutes();
    product.writePlaceholders(routes);
    const flags = ["--port", `${serverPort}`, "--host", HOST, "--public-url", url, "--data-dir", join(folder, "data")];
    const env = {
      ...machine.env,
      COUNTERSIGN_ADMIN_EMAIL: PEOPLE.lead.email,
      COUNTERSIGN_ADMIN_PASSWORD: PASSWORD,
      COUNTERSIGN_LOG_LEVEL: "warn",
      // A sample draft must never become a real issue.
      COUNTERSIGN_GITHUB_API_URL: "http://github.invalid",
    };
    server = startChild("server", [product.cli, "serve", ...flags], { env, readyLine: /is ready at/ });
    await server.ready;
  }

  async function startConnector() {
    const options = { cwd: machine.repository, env: machine.env, readyLine: /The connector for .* running/ };
    connector = startChild("connector", [product.cli, "connector"], options);
    await connector.ready;
  }

  await startServer();
  releaseFirstStart();
  if (!earlierUrl) {
    console.error("Adding sample data…");
    await seed(url, machine, startConnector);
  } else {
    if (earlierUrl !== url) await machine.connect(["--moved", url]);
    await startConnector();
  }
  writeFileSync(addressFile, url);

  const needsRestart = (paths) =>
    failure ||
    paths.some((path) => sources.has(path) || !path.startsWith("src/")) ||
    !isDeepStrictEqual(routes, listRoutes());

  async function restart() {
    const startedAt = Date.now();
    await restarting.runExclusive(async () => {
      const stopped = Promise.all([server.stop(), connector.stop()]);
      sources = new Set(await product.bundle().finally(() => stopped));
      await startServer();
      failure = undefined;
    });
    console.error(`Restarted the server in ${((Date.now() - startedAt) / 1000).toFixed(1)} s.`);
    await startConnector().catch(({ message }) => console.error(message));
  }

  const handling = new Mutex();
  const changed = [];
  watchFolders(["src", ...LINKED_FOLDERS], (paths) => {
    changed.push(...paths);
    void handling.runExclusive(async () => {
      try {
        if (changed.length > 0 && needsRestart(changed.splice(0))) await restart();
      } catch (error) {
        failure = error;
        // esbuild has printed its own errors.
        console.error(`${error.errors ? "The server's code does not compile." : error.message} Waiting for an edit…`);
      }
    });
  });

  // Next compiles a page when it is first asked for.
  await fetch(`${url}/sign-in`).then((response) => response.text());
  console.log(instructionsFor(url, machine.repository));
}

function fail(error) {
  console.error(error.message);
  return end(1);
}

export async function develop(options) {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => end(0));
  process.on("uncaughtException", fail);
  await run(options).catch(fail);
}
