// Carries socket.io's messages between the servers that share a database. The official Postgres adapter reorders
// messages and stores large ones in a table; this one does neither. Messages can be lost, so durable changes use
// `Feed`.
import { Mutex } from "async-mutex";
import type { Namespace } from "socket.io";
import { ClusterAdapterWithHeartbeat, type ClusterMessage, type ClusterResponse } from "socket.io-adapter";
import type { Connection } from "../db/connection";
import { log } from "../log";
import { seal, unseal } from "../seal";

const CHANNEL = "countersign_cluster";
/** A notification may have 8,000 bytes. */
const PART = /.{1,7900}/g;
const HEARTBEAT = { heartbeatInterval: 1_000, heartbeatTimeout: 3_000 };

/** Emitted each time the adapter starts listening. Messages sent before that are lost. */
export const LISTENING = "listening";

class DatabaseAdapter extends ClusterAdapterWithHeartbeat {
  #outbox: object[] = [];
  readonly #sending = new Mutex();
  #parts: string[] = [];
  readonly #reading = new Mutex();
  #hasWarned = false;

  constructor(
    namespace: Namespace,
    private readonly connection: Connection,
    private readonly secret: string,
  ) {
    super(namespace, HEARTBEAT);
  }

  override async init() {
    const join = () => {
      super.init();
      this.emit(LISTENING);
    };
    await this.connection.listen({ channel: CHANNEL, onMessage: (part) => this.#receive(part), onReconnect: join });
    join();
  }

  /** Flushes the close message, so that other servers stop waiting for this one's replies. */
  override close() {
    super.close();
    return this.#sending.waitForUnlock();
  }

  /** Returns at once, so that this server's own sockets never wait for the database. */
  protected override async doPublish(message: ClusterMessage | ClusterResponse) {
    if (this.connection.isShared && this.#outbox.push(message) === 1)
      void this.#sending.runExclusive(() => this.#send());
    return "";
  }

  protected override async doPublishResponse(_requester: string, response: ClusterResponse) {
    await this.doPublish(response);
  }

  async #send() {
    try {
      // Sealed, because any role that can connect to a database can listen to it.
      const parts = (await seal(this.secret, JSON.stringify(this.#outbox.splice(0)))).match(PART) ?? [];
      const payloads = parts.map((part, index) => `${this.uid} ${index} ${parts.length} ${part}`);
      // One statement's notifications arrive together and in order.
      await this.connection.pool.query("SELECT pg_notify($1, payload) FROM unnest($2::text[]) payload", [
        CHANNEL,
        payloads,
      ]);
    } catch {
      // The pool logs a lost connection.
    }
  }

  #receive(payload: string) {
    const [sender, index, count, part = ""] = payload.split(" ");
    if (sender === this.uid) return;
    if (index === "0") this.#parts = [];
    if (this.#parts.push(part) !== Number(count)) return;
    const sealed = this.#parts.splice(0).join("");
    this.#reading
      .runExclusive(() => this.#read(sealed))
      .catch((error) => log.error(error, "Another server's message could not be handled."));
  }

  async #read(sealed: string) {
    const json = await unseal(this.secret, sealed);
    for (const message of JSON.parse(json ?? "[]")) this.onMessage(message);
    if (json || this.#hasWarned) return;
    this.#hasWarned = true;
    log.error("Another server on this database has a different COUNTERSIGN_SECRET. Give all of them the same one.");
  }
}

/** socket.io calls this with `new`, which an arrow function does not allow. */
export function adapterFor(connection: Connection, secret: string) {
  return function createAdapter(namespace: Namespace) {
    return new DatabaseAdapter(namespace, connection, secret);
  };
}
