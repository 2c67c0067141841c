import { PHASE_PRODUCTION_BUILD } from "next/constants.js";

/** The app is exported as static files; the Node server routes, guards and compresses them. */
export default (phase) => ({
  output: "export",
  // The build copies the export into out/, beside the workers.
  ...(phase === PHASE_PRODUCTION_BUILD && { distDir: ".cache/build/pages" }),
  poweredByHeader: false,
  reactStrictMode: true,
  // Its badge would cover the account menu. Errors are still shown.
  devIndicators: false,
  // Next would write instructions for coding agents into the checkout, and offer them a server of its own.
  agentRules: false,
  experimental: {
    agentUpgrade: false,
    mcpServer: false,
    // Most visits begin at a review's link. A few large files compress better than many small ones, and take fewer trips.
    turbopackChunking: {
      priorityRoutes: [/^\/reviews\//],
      priorityBoost: 10,
      firstPageLoadPriority: 1,
      minChunkSize: 300_000,
      maxMergeChunkSize: 900_000,
      maxChunkSize: 900_000,
    },
    // Next's own code is CommonJS.
    turbopackCjsTreeShaking: true,
    turbopackCjsScopeHoisting: true,
  },
  // `npm run typecheck` covers the same files.
  typescript: { ignoreBuildErrors: true },
});
