import { proxyFor } from "@/lib/platform/proxy/choose";

/** `fetch`, through the proxy that the environment names. Only for addresses that the operator has set. */
export async function fetchOutside(url: string, options: object): Promise<Response> {
  const proxy = proxyFor(new URL(url), process.env);
  return proxy ? (await import("./fetch-through")).fetchThrough(proxy, url, options) : fetch(url, options);
}
