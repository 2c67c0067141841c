import { join } from "node:path";
import type { CheckoutConfig } from "@/connector/repositories/config";

/** How an agent starts `countersign mcp`: with no PATH and no token, finding its checkout from its working folder. */
export function mcpLaunch({ setup }: CheckoutConfig) {
  const { XDG_CONFIG_HOME } = process.env;
  return {
    command: setup.node,
    args: [join(setup.dist, "main.js"), "mcp"],
    ...(XDG_CONFIG_HOME && { env: { XDG_CONFIG_HOME } }),
  };
}
