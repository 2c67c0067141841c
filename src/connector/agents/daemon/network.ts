// The connector keeps the proxy and certificate variables that it started with, and those can go out of date.
import { isDeepStrictEqual } from "node:util";
import { createClient } from "@/connector/repositories/client";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { networkVariablesOf } from "@/lib/platform/proxy/variables";
import { daemonStatus } from "./address";

const ASK_SERVER_MS = 2_000;

/** Whether this process reaches the checkout's server with its own variables, and the connector does not with its. */
export async function hasBetterNetwork({ folder, connection }: CheckoutConfig): Promise<boolean> {
  const status = await daemonStatus();
  if (!status?.cutOff.includes(folder) || isDeepStrictEqual(status.network, networkVariablesOf(process.env)))
    return false;
  return createClient(connection)
    .agent.whoami.query(undefined, { signal: AbortSignal.timeout(ASK_SERVER_MS) })
    .then(
      () => true,
      () => false,
    );
}
