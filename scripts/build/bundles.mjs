// esbuild's options for each program.

const FOR_NODE = {
  bundle: true,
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

/** The CLI, with the server and the connector that it starts. */
export const SERVER = {
  ...FOR_NODE,
  entryPoints: {
    main: "src/cli/main.ts",
    "embedded-worker": "src/server/platform/db/embedded-worker.ts",
    "session-start": "src/connector/harness/refresh/session-start.ts",
    "tool-hook": "src/connector/app/hook/tool-main.ts",
    "thread-worker": "src/connector/harness/thread-worker.ts",
    "scan-worker": "src/connector/harness/scan-worker.ts",
  },
  splitting: true,
  format: "esm",
  // write-file-atomic seeds its temporary names with this.
  define: { __filename: "import.meta.url" },
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
};

/** One file, since its process may read no other. */
export const STEP_RUNNER = {
  entryPoints: { "step-runner": "src/connector/state-files/workbench/step-runner.ts" },
  outExtension: { ".js": ".mjs" },
  format: "esm",
};

/** The hook requires the credential scanner only when it has text or a diff to send. */
const MASKING_APART = {
  name: "masking-apart",
  setup: (build) =>
    build.onResolve({ filter: /^\.\/(masking|read-changes)$/ }, () => ({ path: "./reading.cjs", external: true })),
};

/** These run inside an agent: Claude Code, which has no Node, and OpenCode. */
export const MOD = {
  entryPoints: {
    mod: "src/connector/agents/mailbox/mod.ts",
    "opencode-plugin": "src/connector/agents/adapters/opencode/plugin.ts",
  },
  external: ["node:*"],
  outExtension: { ".js": ".mjs" },
  bundle: true,
  format: "esm",
};

/** One CommonJS file starts faster than a graph of modules. */
export const HOOK = {
  ...FOR_NODE,
  entryPoints: {
    hook: "src/connector/app/hook/main.ts",
    reading: "src/connector/app/hook/reading.ts",
  },
  plugins: [MASKING_APART],
  define: { "import.meta.dirname": "__dirname" },
  outExtension: { ".js": ".cjs" },
  format: "cjs",
  supported: { "dynamic-import": false },
};

/** Apart from the pages, whose build Mermaid would slow down a lot. Each type of diagram is a chunk of its own. */
export const DIAGRAM_WORKER = {
  entryPoints: { "diagrams/diagram-worker": "src/components/platform/document/diagram-worker.ts" },
  chunkNames: "diagrams/[name]-[hash]",
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
};

export const SERVICE_WORKER = {
  entryPoints: { sw: "src/components/activity/push/worker.ts" },
  bundle: true,
  minify: true,
};

/** Next does not tell what it has bundled, so esbuild follows the same imports and writes nothing. */
export const IMPORTS_OF_PAGES = {
  bundle: true,
  write: false,
  splitting: true,
  format: "esm",
  external: ["next", "*.css"],
};
