// Usage: build.mjs [server] [app]. With no argument it builds both.
import { rmSync } from "node:fs";
import { build } from "esbuild";
import { runBin } from "./run.mjs";

const parts = process.argv.length > 2 ? process.argv.slice(2) : ["server", "app"];

async function buildServer() {
  rmSync("dist", { recursive: true, force: true });
  await build({
    entryPoints: { main: "src/cli/main.ts" },
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: ["@electric-sql/pglite", "web-push", "pg-native"],
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
    logLevel: "warning",
  });
}

function buildApp() {
  runBin("next", ["build"], { NEXT_TELEMETRY_DISABLED: "1" });
}

if (parts.includes("server")) await buildServer();
if (parts.includes("app")) buildApp();
