import { lookup } from "node:dns/promises";
import { isPublicAddress } from "@/lib/activity/notifications/address";
import { Refusal } from "@/lib/platform/refusal";

export const HOW_TO_ALLOW = "The server's operator can allow its host with COUNTERSIGN_ALLOWED_HOSTS.";

export function requirePublic(address: string): true {
  if (isPublicAddress(address)) return true;
  throw new Refusal("invalid", `The address is on a private network. ${HOW_TO_ALLOW}`);
}

type Resolve = (host: string) => Promise<{ address: string; family: number }[]>;

/** One of the host's IP addresses, if all of them are public. It prefers IPv4, which every proxy can reach. */
export async function publicAddressOf(host: string, resolve: Resolve = (name) => lookup(name, { all: true })) {
  const found = await resolve(host);
  for (const { address } of found) requirePublic(address);
  const chosen = found.find(({ family }) => family === 4) ?? found[0];
  if (!chosen) throw new Refusal("invalid", "The host has no IP address.");
  return chosen.address;
}
