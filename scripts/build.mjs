// Usage: build.mjs [client] [server] [app]. With no argument it builds all three.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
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

/** Half of zod is translations of its messages. */
const englishZod = {
  name: "english-zod",
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: 'export { default as en } from "./en.js";' })),
};

/** Prisma ships its query compiler as 2 MB of Base64 in a module, which would be parsed and then kept in memory. */
const binaryQueryCompiler = {
  name: "binary-query-compiler",
  setup: ({ onLoad }) =>
    onLoad({ filter: /wasm-base64\.mjs$/ }, async ({ path }) => {
      writeFileSync("dist/query-compiler.wasm", (await import(pathToFileURL(path))).wasm, "base64");
      return {
        contents:
          'export const wasm = require("node:fs").readFileSync(new URL("query-compiler.wasm", import.meta.url));',
      };
    }),
};

/** The MCP server loads Ajv, and sets it up for every connection, only to check forms. No tool asks for one. */
const mcpWithoutForms = {
  name: "mcp-without-forms",
  setup: ({ onLoad }) =>
    onLoad({ filter: /validation.ajv-provider\.js$/ }, () => ({ contents: "export class AjvJsonSchemaValidator {}" })),
};

const FOR_NODE = {
  platform: "node",
  target: "node20",
  external: ["@electric-sql/pglite", "web-push", "pg-native"],
  // Less to parse and to hold in memory. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  plugins: [englishZod, mcpWithoutForms, binaryQueryCompiler],
  alias: {
    // jsonc-parser's other build loads its parts in a way that cannot be bundled.
    "jsonc-parser": "jsonc-parser/lib/esm/main.js",
    // Three packages would each bring a copy.
    "mime-db": "mime-db",
  },
};

/** One file starts faster than a graph of modules. */
const AS_ONE_FILE = { ...FOR_NODE, format: "cjs", supported: { "dynamic-import": false } };

/** esbuild escapes all but regular expressions. One wide character would double the memory that the source takes. */
function escapeToAscii(file) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(file, readFileSync(file, "utf8").replace(/[\x80-\uffff]/g, escaped));
}

async function buildServer() {
  rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist");
  const inMain = await bundle({
    ...FOR_NODE,
    entryPoints: {
      main: "src/cli/main.ts",
      "compiled-server": "src/cli/compiled-server.ts",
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
  const inServer = await bundle({
    ...AS_ONE_FILE,
    entryPoints: ["src/server/app/start.ts"],
    outfile: "dist/server.cjs",
    // An escape would change what String.raw gives, so templates become strings, which esbuild escapes rightly.
    supported: { ...AS_ONE_FILE.supported, "template-literal": false },
    define: { "import.meta.url": "__url" },
    banner: { js: '"use strict"; const __url = require("node:url").pathToFileURL(__filename).href;' },
  });
  escapeToAscii("dist/server.cjs");
  await (await import("../dist/compiled-server.js")).compileServer();
  // One file, since its process may read no other.
  await build({
    entryPoints: ["src/connector/state-files/workbench/step-runner.ts"],
    outfile: "dist/step-runner.mjs",
    format: "esm",
  });
  const inHook = await bundle({
    ...AS_ONE_FILE,
    entryPoints: ["src/connector/app/hook/main.ts"],
    outfile: "dist/hook.cjs",
  });
  writeNotices("dist", [...inMain, ...inServer, ...inHook]);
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
