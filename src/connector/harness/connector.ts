import type { CheckoutConfig } from "@/connector/repositories/config";
import type { Link } from "@/connector/repositories/link";
import type { Scanning } from "./scanning";

/** The context for operations. They share a thread with the write gate, so they must not block. */
export interface Connector {
  config: CheckoutConfig;
  link: Link;
  scanning: Scanning;
  /** Aborts when the checkout is no longer served. */
  signal: AbortSignal;
  log(message: string): void;
}
