import { once } from "node:events";
import { join } from "node:path";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import type { CheckoutConfig } from "@/connector/repositories/config";

/** The worker closes the `rescan` port once the scan is stored. */
export type ScanOrder = { checkoutId: string | null } | { rescan: MessagePort } | { decided: true };

/** Opens a checkout in the worker. The port carries orders in and log lines out, and closing it ends the scanning. */
export interface ScanRequest {
  config: CheckoutConfig;
  port: MessagePort;
}

const RESTART_MS = 30_000;

/** All checkouts share one thread, as each further one would cost as much memory as the connector itself. */
let worker: Worker | undefined;

function openInWorker(config: CheckoutConfig): MessagePort {
  worker ??= new Worker(join(import.meta.dirname, "scan-worker.js"))
    .on("error", (error) => console.error(`Scanning stopped: ${error.message}`))
    .on("exit", () => {
      worker = undefined;
    });
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ config, port: port2 } satisfies ScanRequest, [port2]);
  return port1;
}

/** Runs a checkout's watching and scanning in a worker thread, so that they never delay the write gate. */
export class Scanning {
  #port?: MessagePort;
  #checkoutId: string | null = null;

  constructor(
    private readonly config: CheckoutConfig,
    private readonly log: (message: string) => void,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.#port?.close());
  }

  /** Pass null while the server is unreachable. */
  setCheckoutId(checkoutId: string | null) {
    this.#checkoutId = checkoutId;
    if (checkoutId && !this.signal.aborted) this.#port ??= this.#open();
    this.#port?.postMessage({ checkoutId } satisfies ScanOrder);
  }

  /** Checks for task gate decisions that must be written to the checkout's Dev Flow files. */
  fetchDecisions() {
    this.#port?.postMessage({ decided: true } satisfies ScanOrder);
  }

  /** Resolves once the server has every worktree as it is now, or the attempt has failed. */
  async rescan() {
    if (!this.#port) this.setCheckoutId(this.#checkoutId);
    if (!this.#port) return;
    const { port1, port2 } = new MessageChannel();
    this.#port.postMessage({ rescan: port2 } satisfies ScanOrder, [port2]);
    await once(
      port1.on("message", () => {}),
      "close",
    );
  }

  #open() {
    return openInWorker(this.config)
      .on("message", this.log)
      .on("close", () => {
        this.#port = undefined;
        setTimeout(() => this.#port || this.setCheckoutId(this.#checkoutId), RESTART_MS).unref();
      });
  }
}
