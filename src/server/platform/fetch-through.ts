import { memoize } from "es-toolkit";
// Node's own fetch takes a dispatcher only from the release of undici that it was built with.
import { fetch, ProxyAgent } from "undici";
import type { HttpProxy } from "@/lib/platform/proxy/choose";
import { refusalByProxy } from "@/lib/platform/proxy/error";

const dispatcherFor = memoize(
  ({ origin, authorization }: HttpProxy) => new ProxyAgent({ uri: origin, token: authorization, proxyTunnel: false }),
  { getCacheKey: JSON.stringify },
);

/** undici gives the status only in the words of an inner error. */
function statusOfProxy(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return /^Proxy response \((\d+)\)/.exec(error.message)?.[1] ?? statusOfProxy(error.cause);
}

export async function fetchThrough(proxy: HttpProxy, url: string, options: object) {
  const response = await fetch(url, { ...options, dispatcher: dispatcherFor(proxy) }).catch((error) => {
    const status = statusOfProxy(error);
    throw status ? refusalByProxy(Number(status)) : error;
  });
  return response as unknown as Response;
}
