import { existsSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isRunning } from "@/connector/platform/process";
import { allConfigs, type CheckoutConfig, hasHooks } from "@/connector/repositories/config";
import { moveToPlugin, takeOver } from "./migrate";
import { type Served, serveCheckout } from "./serve";

const isWanted = ({ setup }: CheckoutConfig) =>
  existsSync(setup.commonDir) && (hasHooks(setup) || (!!setup.foregroundPid && isRunning(setup.foregroundPid)));

/** The checkouts that this connector serves. Each has its own link, so they can be on different servers. */
export class ServedCheckouts {
  readonly #served = new Map<string, Served>();
  /** The last fault of each checkout, so that a lasting one is logged once. */
  readonly #faults = new Map<string, string>();

  constructor(private readonly log: (message: string) => void) {}

  get folders() {
    return [...this.#served.keys()];
  }

  get cutOff() {
    return this.folders.filter((folder) => this.#served.get(folder)?.isCutOff());
  }

  writeGateOf(config: CheckoutConfig) {
    return this.#serve(config).writeGate;
  }

  /** Resolves once each new checkout has its write gate's state, or has waited briefly for it. */
  async reload() {
    const wanted = allConfigs().filter(isWanted);
    for (const folder of this.folders) if (!wanted.some((config) => config.folder === folder)) this.#stop(folder);
    await Promise.all(wanted.map((config) => this.#update(config)));
  }

  async #update(config: CheckoutConfig) {
    try {
      const { ready } = this.#serve(config);
      takeOver(config);
      moveToPlugin(config);
      await ready;
    } catch (error) {
      const { message } = error as Error;
      if (this.#faults.get(config.folder) !== message) this.#logFor(config)(message);
      this.#faults.set(config.folder, message);
    }
  }

  #serve(config: CheckoutConfig): Served {
    const known = this.#served.get(config.folder);
    if (known && isDeepStrictEqual(known.config.connection, config.connection)) {
      Object.assign(known.config.setup, config.setup);
      return known;
    }
    this.#stop(config.folder);
    const served = serveCheckout(config, this.#logFor(config));
    this.#served.set(config.folder, served);
    return served;
  }

  #stop(folder: string) {
    this.#served.get(folder)?.stop();
    this.#served.delete(folder);
  }

  #logFor({ setup }: CheckoutConfig) {
    return (message: string) => this.log(`${basename(setup.root)}: ${message}`);
  }
}
