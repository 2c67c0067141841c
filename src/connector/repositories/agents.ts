// How requests reach a server when the environment names a proxy or more certificates.
import { readFileSync } from "node:fs";
import { Agent } from "node:https";
import { createSecureContext } from "node:tls";
import { memoizeLast } from "@/lib/platform/memoize";
import { type AgentOptions, agentThrough, TunnelAgent } from "@/lib/platform/proxy/agents";
import type { HttpProxy } from "@/lib/platform/proxy/choose";

/** Node reads NODE_EXTRA_CA_CERTS only as it starts, and a hook is given the variable later. */
const trusting = memoizeLast((file: string | undefined) => {
  if (!file) return undefined;
  try {
    const secureContext = createSecureContext();
    // The `ca` option would replace the authorities that Node trusts already.
    secureContext.context.addCACert(readFileSync(file));
    return { secureContext, direct: new Agent({ secureContext, keepAlive: true }) };
  } catch {
    // Node too goes on without a file that it cannot read.
    return undefined;
  }
});

/** Undefined leaves the choice to Node. */
export function agentsFor(url: URL, proxy: HttpProxy | null, limits: Pick<AgentOptions, "signal" | "timeout">) {
  const usesTls = url.protocol === "https:" || proxy?.origin.startsWith("https:");
  const { secureContext, direct } = (usesTls && trusting(process.env.NODE_EXTRA_CA_CERTS)) || {};
  if (!proxy) return { http: direct, webSocket: direct };
  const options = { ...limits, secureContext };
  return { http: agentThrough(proxy, url, options), webSocket: new TunnelAgent(proxy, options) };
}
