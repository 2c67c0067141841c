// Usage: build.mjs [client] [server] [app]. With no argument it builds all three.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import { build } from "esbuild";
import { packagesIn, writeNotices } from "./licenses.mjs";
import { runBin } from "./run.mjs";

const parts = process.argv.length > 2 ? process.argv.slice(2) : ["client", "server", "app"];

/** Gives the packages that went in. */
const bundle = async (options) =>
  packagesIn(await build({ bundle: true, metafile: true, logLevel: "warning", ...options }));

function buildDatabaseClient() {
  // Generating needs no schema engine; naming any file keeps Prisma from downloading one.
  runBin("prisma", ["generate", "--no-hints"], {
    PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
    CHECKPOINT_DISABLE: "1",
  });
}

const FOR_NODE = {
  platform: "node",
  target: "node20",
  external: ["@electric-sql/pglite", "web-push", "pg-native"],
  // Less to parse and to hold in memory. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  alias: {
    // jsonc-parser's other build loads its parts in a way that cannot be bundled.
    "jsonc-parser": "jsonc-parser/lib/esm/main.js",
    // Three packages would each bring a copy.
    "mime-db": "mime-db",
  },
};

async function buildServer() {
  rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist");
  const inMain = await bundle({
    ...FOR_NODE,
    entryPoints: {
      main: "src/cli/main.ts",
      "embedded-worker": "src/server/platform/db/embedded-worker.ts",
      "session-start": "src/connector/harness/refresh/session-start.ts",
      "thread-worker": "src/connector/harness/thread-worker.ts",
      "scan-worker": "src/connector/harness/scan-worker.ts",
    },
    outdir: "dist",
    splitting: true,
    format: "esm",
    // write-file-atomic seeds its temporary names with this.
    define: { __filename: "import.meta.url" },
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
  });
  // One file, since its process may read no other.
  await build({
    entryPoints: ["src/connector/state-files/workbench/step-runner.ts"],
    outfile: "dist/step-runner.mjs",
    format: "esm",
  });
  const inHook = await bundle({
    ...FOR_NODE,
    // One CommonJS file starts faster than a graph of modules.
    format: "cjs",
    supported: { "dynamic-import": false },
    entryPoints: ["src/connector/app/hook/main.ts"],
    outfile: "dist/hook.cjs",
  });
  writeNotices("dist", [...inMain, ...inHook]);
}

/** Browsers accept Brotli only over HTTPS and on localhost, so a LAN needs the gzip copy. */
async function compress(file) {
  const bytes = readFileSync(file);
  writeFileSync(`${file}.gz`, await promisify(gzip)(bytes, { level: 9 }));
  // The highest quality is slow, and worth it only for what every visit loads.
  const params = { [constants.BROTLI_PARAM_QUALITY]: file.includes("_next") ? 11 : 9 };
  writeFileSync(`${file}.br`, await promisify(brotliCompress)(bytes, { params }));
}

/** Apart from the app, whose build Mermaid would slow down a lot. Each type of diagram is a chunk of its own. */
function buildDiagramWorker() {
  return bundle({
    entryPoints: ["src/components/platform/document/diagram-worker.ts"],
    outdir: "out/diagrams",
    splitting: true,
    minify: true,
    format: "esm",
  });
}

function buildServiceWorker() {
  return bundle({
    entryPoints: ["src/components/activity/push/worker.ts"],
    outfile: "out/sw.js",
    minify: true,
  });
}

/** Next does not tell what it has bundled, so esbuild follows the same imports. */
async function packagesInPages() {
  const addedByNext = ["next", "react-dom", "scheduler", "@swc/helpers", "tailwindcss", "@fontsource-variable/inter"];
  const imported = await bundle({
    entryPoints: ["src/app/**/page.tsx", "src/app/**/layout.tsx"],
    outdir: "out",
    write: false,
    splitting: true,
    format: "esm",
    external: ["next", "*.css"],
  });
  return [...imported, ...addedByNext.map((name) => `node_modules/${name}`)];
}

async function buildApp() {
  runBin("next", ["build"], { NEXT_TELEMETRY_DISABLED: "1" });
  writeNotices("out", (await Promise.all([buildDiagramWorker(), buildServiceWorker(), packagesInPages()])).flat());
  const assets = readdirSync("out", { recursive: true }).filter((file) => /\.(js|css)$/.test(file));
  await Promise.all(assets.map((file) => compress(join("out", file))));
}

if (parts.includes("client")) buildDatabaseClient();
if (parts.includes("server")) await buildServer();
if (parts.includes("app")) await buildApp();
