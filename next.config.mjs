/** The app is exported as static files; the Node server routes, guards and compresses them. */
export default {
  output: "export",
  poweredByHeader: false,
  reactStrictMode: true,
  // `npm run typecheck` covers the same files.
  typescript: { ignoreBuildErrors: true },
};
