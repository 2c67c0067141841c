import { networkInterfaces } from "node:os";
import type { Settings } from "./settings";

const EVERY_ADDRESS = ["0.0.0.0", "::"];
/** Networks of containers and virtual machines, which no phone is on. */
const VIRTUAL = /^(docker|br-|veth|virbr|vmnet|vboxnet|bridge|podman|cni)/i;

/** The LAN addresses of a server that listens on every interface and has no public URL. */
export function networkUrlsOf({ host, publicUrl }: Settings, ownUrl: string): string[] {
  if (publicUrl || !EVERY_ADDRESS.includes(host)) return [];
  return Object.entries(networkInterfaces())
    .flatMap(([name, addresses = []]) => (VIRTUAL.test(name) ? [] : addresses))
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => ownUrl.replace("localhost", address));
}
