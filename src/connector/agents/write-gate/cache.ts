import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readStored, writeStored } from "@/connector/platform/files";
import { createClient } from "@/connector/repositories/client";
import { recallMachine } from "@/connector/repositories/identify";
import { storedIdentity } from "@/connector/repositories/identity";
import type { Site } from "@/connector/repositories/setup";
import type { WriteGateState } from "@/lib/agents/write-gate/write-gate";

const stateFile = ({ folder }: Site) => join(folder, "gate.json");

export const readGateState = (site: Site) => readStored<WriteGateState>(stateFile(site));
export const saveGateState = (site: Site, state: WriteGateState) => writeStored(stateFile(site), state);

export const fetchGateState = ({ connection, folder }: Pick<Site, "connection" | "folder">) =>
  createClient(connection).gate.state.query(
    { identity: storedIdentity(folder) },
    { signal: AbortSignal.timeout(5_000) },
  );

/** The last write gate state received from the server. It is stored on disk, so it still applies during an outage. */
export class GateCache {
  state: WriteGateState | null;
  #running: Promise<void> = Promise.resolve();
  #queued: Promise<void> | null = null;

  constructor(
    private readonly site: Site,
    private readonly onHeard: (state: WriteGateState, isNew: boolean) => void,
  ) {
    this.state = readGateState(site);
  }

  /**
   * Resolves when a fetch that started after this call has ended, even in failure. Concurrent calls share one fetch.
   */
  refresh(): Promise<void> {
    this.#queued ??= this.#running.then(() => {
      this.#queued = null;
      this.#running = this.#read();
      return this.#running;
    });
    return this.#queued;
  }

  async #read() {
    await recallMachine(this.site);
    const heard = await fetchGateState(this.site).catch(() => null);
    if (!heard) return;
    const isNew = !isDeepStrictEqual(heard, this.state);
    this.state = heard;
    this.onHeard(heard, isNew);
  }
}
