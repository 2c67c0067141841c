import type { Link } from "@/connector/repositories/link";
import type { Site } from "@/connector/repositories/setup";
import type { Scanning } from "./scanning";

/** The context for operations. They share a thread with the write gate, so they must not block. */
export interface Connector {
  site: Site;
  link: Link;
  scanning: Scanning;
  log(message: string): void;
}
