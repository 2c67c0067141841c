// Reads the variables as curl does. The usual libraries know no address ranges, or take "example.com" as one host.
import ipaddr from "ipaddr.js";
import { isLoopback } from "../loopback";
import { ProxyError } from "./error";
import type { Environment } from "./variables";

export interface HttpProxy {
  /** With no credentials, so that it may be shown. */
  origin: string;
  /** The value of the Proxy-Authorization header. */
  authorization?: string;
}

const read = (environment: Environment, name: string) =>
  environment[name.toLowerCase()]?.trim() || environment[name]?.trim() || "";

/** One character for each byte, as `btoa` needs. A lone "%" stays as it is. */
const unescaped = (text: string) =>
  text.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

/** The proxy that is set for this kind of address, whatever NO_PROXY says. */
export function configuredProxy({ protocol }: URL, environment: Environment): HttpProxy | null {
  const name = protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const given = read(environment, name);
  if (!given) return null;
  const url = URL.parse(given.includes("://") ? given : `http://${given}`);
  // An unescaped "/", "?" or "#" in a password can make the user name look like the host.
  if (!url || !/^https?:$/.test(url.protocol) || `${url.pathname}${url.search}${url.hash}`.includes("@")) {
    throw new ProxyError(`${name} must look like http://proxy.example.com:3128, with any password percent-encoded`);
  }
  const { origin, username, password } = url;
  if (!username && !password) return { origin };
  return { origin, authorization: `Basic ${btoa(unescaped(`${username}:${password}`))}` };
}

export const bareHostOf = ({ hostname }: URL) => hostname.replace(/^\[|\]$|\.$/g, "");

function isInRange(host: string, range: string) {
  if (!ipaddr.isValid(host) || !ipaddr.isValidCIDR(range)) return false;
  const [address, [network, bits]] = [ipaddr.parse(host), ipaddr.parseCIDR(range)];
  return address.kind() === network.kind() && address.match(network, bits);
}

/** An entry is "*", a range of addresses, or a host with all the hosts under it. A host may name a port. */
function matches(url: URL, entry: string) {
  const host = bareHostOf(url);
  if (entry === "*" || entry === host || isInRange(host, entry)) return true;
  const [, name, port] = /^(?:\*?\.)?\[?(.+?)\.?\]?(?::(\d+))?$/.exec(entry) ?? [];
  if (!name || (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80")))) return false;
  return host === name || (!ipaddr.isValid(host) && host.endsWith(`.${name}`));
}

/** Null means a direct connection. A proxy would take a loopback address for its own machine. */
export function proxyFor(url: URL, environment: Environment): HttpProxy | null {
  const entries = read(environment, "NO_PROXY")
    .toLowerCase()
    .split(/[\s,]+/);
  const isDirect = isLoopback(url.href) || entries.some((entry) => matches(url, entry));
  return isDirect ? null : configuredProxy(url, environment);
}
