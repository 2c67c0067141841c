// Where a request comes from, and which address it used.
import type { IncomingMessage } from "node:http";
import { BlockList, isIP, isIPv6 } from "node:net";
import { hostname } from "node:os";
import type { Settings } from "./settings";

const PRIVATE = new BlockList();
for (const [network, prefix] of [
  ["127.0.0.0", 8],
  ["10.0.0.0", 8],
  ["172.16.0.0", 12],
  ["192.168.0.0", 16],
] as const)
  PRIVATE.addSubnet(network, prefix);
PRIVATE.addAddress("::1", "ipv6");
PRIVATE.addSubnet("fc00::", 7, "ipv6");

/** Tells better-auth what `addressOf` found. It is set on every request, so a caller cannot supply it. */
export const ADDRESS_HEADER = "x-countersign-address";

const lastOf = (header: string | string[] | undefined) => header?.toString().split(",").at(-1)?.trim();

/** Forwarding headers count only from a private address, and only when `--public-url` says that there is a proxy. */
export function addressOf({ socket, headers }: IncomingMessage, { publicUrl }: Settings): string {
  const peer = socket.remoteAddress ?? "";
  const isProxy = publicUrl && peer && PRIVATE.check(peer, isIPv6(peer) ? "ipv6" : "ipv4");
  return (isProxy && lastOf(headers["x-forwarded-for"])) || peer;
}

/** Used only in links sent back to the same caller, so a forged Host header affects nobody else. */
export function originOf({ headers }: IncomingMessage, { publicUrl }: Settings, fallback: string): string {
  const scheme = lastOf(headers["x-forwarded-proto"]) === "https" ? "https" : "http";
  return publicUrl ?? (headers.host && URL.parse(`${scheme}://${headers.host}`)?.origin) ?? fallback;
}

/** Whether another site's page made the browser send this. Programs send neither header. */
export function isCrossOrigin({ headers }: IncomingMessage, { publicUrl }: Settings): boolean {
  const site = headers["sec-fetch-site"];
  if (site) return site !== "same-origin" && site !== "none";
  const { origin, host } = headers;
  return origin !== undefined && origin !== publicUrl && URL.parse(origin)?.host !== host;
}

/** Names that public DNS cannot resolve: those with no dot, as containers have, and two reserved suffixes. */
const LOCAL_NAME = /^[^.]+$|\.(localhost|internal)$/;

/** Guards against DNS rebinding: whether the Host header may be another site's name, pointed at this machine. */
export function isForeignHost({ headers }: IncomingMessage, { host, publicUrl }: Settings): boolean {
  if (!headers.host) return false;
  const name = URL.parse(`http://${headers.host}`)?.hostname.replace(/^\[|\]$|\.$/g, "");
  if (!name) return true;
  if (isIP(name) || LOCAL_NAME.test(name)) return false;
  const ownNames = [host, publicUrl && new URL(publicUrl).hostname, hostname(), `${hostname().split(".")[0]}.local`];
  return !ownNames.some((own) => own?.toLowerCase().replace(/\.$/, "") === name);
}

export const queryOf = ({ url }: IncomingMessage) => new URL(`http://server${url}`).searchParams;
