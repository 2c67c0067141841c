import { once } from "node:events";
import { join } from "node:path";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import type { CheckoutConfig } from "@/connector/repositories/config";

/** The worker closes the `rescan` port once the scan is stored. */
export type ScanOrder = { checkoutId: string | null } | { rescan: MessagePort } | { decided: true };

const RESTART_MS = 30_000;

/** Runs watching and scanning in a worker thread, so that they never delay the write gate. */
export class Scanning {
  #worker?: Worker;
  #checkoutId: string | null = null;

  constructor(
    private readonly config: CheckoutConfig,
    private readonly log: (message: string) => void,
  ) {}

  /** Pass null while the server is unreachable. */
  setCheckoutId(checkoutId: string | null) {
    this.#checkoutId = checkoutId;
    if (checkoutId) this.#worker ??= this.#start();
    this.#worker?.postMessage({ checkoutId } satisfies ScanOrder);
  }

  /** Checks for task gate decisions that must be written to the checkout's Dev Flow files. */
  fetchDecisions() {
    this.#worker?.postMessage({ decided: true } satisfies ScanOrder);
  }

  /** Resolves once the server has every worktree as it is now, or the attempt has failed. */
  async rescan() {
    if (!this.#worker) this.setCheckoutId(this.#checkoutId);
    if (!this.#worker) return;
    const { port1, port2 } = new MessageChannel();
    this.#worker.postMessage({ rescan: port2 } satisfies ScanOrder, [port2]);
    await once(
      port1.on("message", () => {}),
      "close",
    );
  }

  #start() {
    return new Worker(join(import.meta.dirname, "scan-worker.js"), { workerData: this.config })
      .on("message", this.log)
      .on("error", (error) => this.log(`Scanning stopped: ${error.message}`))
      .on("exit", () => {
        this.#worker = undefined;
        setTimeout(() => this.#worker || this.setCheckoutId(this.#checkoutId), RESTART_MS).unref();
      });
  }
}
