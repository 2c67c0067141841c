import ipaddr from "ipaddr.js";

/** No IPv6 address outside this block is allocated. */
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** Whether an IP address is on the Internet, and so not this machine's or its own network's. */
export function isPublicAddress(text: string): boolean {
  const address = ipaddr.process(text);
  return address.range() === "unicast" && (address.kind() === "ipv4" || address.match(GLOBAL_IPV6));
}

const portOf = ({ port, protocol }: URL) => port || (protocol === "https:" ? "443" : "80");

/** An entry is a host, for all of its ports, or "host:port". */
export const isListed = (url: URL, hosts: string[]) =>
  hosts.includes(url.hostname) || hosts.includes(`${url.hostname}:${portOf(url)}`);
