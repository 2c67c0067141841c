import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/** Below the range that the system hands out, so that no client takes the port while its server restarts. */
export async function freePort() {
  const port = randomInt(11_000, 32_000);
  const probe = createServer().listen(port, "127.0.0.1");
  const isFree = await once(probe, "listening").then(
    () => once(probe.close(), "close"),
    () => false,
  );
  return isFree ? port : freePort();
}
