import type { TestServer } from "./server";

/** Restarts the server with its clock this many minutes ahead of the real one. */
export async function restartLater(server: TestServer, minutes: number) {
  const shift = `const Real = Date, now = () => Real.now() + ${minutes * 60_000};
    globalThis.Date = new Proxy(Real, {
      construct: (_, given, target) => Reflect.construct(Real, given.length ? given : [now()], target),
      get: (_, name) => (name === "now" ? now : Real[name]),
    });`;
  server.isAltered = true;
  await server.kill("SIGTERM");
  Object.assign(server.env, { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(shift)}` });
  await server.start();
}
