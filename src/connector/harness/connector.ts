import type { Link } from "@/connector/repositories/link";
import type { Site } from "@/connector/repositories/setup";
import type { Scanning } from "./scanning";

/** What an operation works with. Operations run on the thread that answers the gate, so they must not block it. */
export interface Connector {
  site: Site;
  link: Link;
  scanning: Scanning;
  log(message: string): void;
}
