import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import type { HttpProxy } from "./choose";
import { ProxyError, refusalByProxy } from "./error";

type Connect = Parameters<HttpsProxyAgent<string>["connect"]>;

interface AgentOptions {
  /** A request's own signal and timeout take effect only once the proxy has answered. */
  signal?: AbortSignal;
  timeout?: number;
  /** The IP address that the proxy connects to, so that it does not look the host up again. */
  address?: string;
}

// In a header, because the libraries print the proxy's address when DEBUG is set.
const headersOf = ({ authorization }: HttpProxy) => (authorization ? { "Proxy-Authorization": authorization } : {});

function failAtProxy(error: NodeJS.ErrnoException): never {
  if (error.name === "AbortError") throw error;
  throw new ProxyError(`the connection to the proxy failed: ${error.code ?? error.message}`);
}

/** Asks the proxy for a tunnel, which HTTPS and WebSockets need. */
export class TunnelAgent extends HttpsProxyAgent<string> {
  readonly #address?: string;

  constructor(proxy: HttpProxy, { address, ...options }: AgentOptions = {}) {
    super(proxy.origin, { ...options, headers: headersOf(proxy) });
    this.#address = address;
  }

  override async connect(...[request, options]: Connect) {
    const host = this.#address ?? options.host;
    let status = 0;
    request.once("proxyConnect", ({ statusCode }) => {
      status = statusCode;
    });
    const socket = await super.connect(request, { ...options, host } as Connect[1]).catch(failAtProxy);
    // The library would pass the proxy's refusal on as if the server had answered it.
    if (status !== 200) throw refusalByProxy(status);
    return socket;
  }
}

/** Many proxies open tunnels only to port 443, so plain HTTP is handed to them as it is. */
class ForwardingAgent extends HttpProxyAgent<string> {
  override connect(...given: Parameters<HttpProxyAgent<string>["connect"]>) {
    return super.connect(...given).catch(failAtProxy);
  }
}

export const agentThrough = (proxy: HttpProxy, url: URL, options: Omit<AgentOptions, "address"> = {}) =>
  url.protocol === "https:"
    ? new TunnelAgent(proxy, options)
    : new ForwardingAgent(proxy.origin, { ...options, headers: headersOf(proxy) });
