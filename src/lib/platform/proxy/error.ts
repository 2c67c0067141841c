/** A proxy cannot be used, or did not pass a request on. The message never holds the proxy's password. */
export class ProxyError extends Error {
  constructor(
    message: string,
    /** The proxy's HTTP status, if it answered. */
    readonly status?: number,
  ) {
    super(message);
  }
}

export const PROXY_WANTS_PASSWORD = 407;

export function refusalByProxy(status: number) {
  const what = status === PROXY_WANTS_PASSWORD ? "wants a valid user name and password" : "did not connect to it";
  return new ProxyError(`the proxy ${what}: HTTP ${status}`, status);
}
