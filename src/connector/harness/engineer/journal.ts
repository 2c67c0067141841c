import { randomUUID } from "node:crypto";
import { readStored, writeStored } from "@/connector/platform/files";
import { Job } from "@/connector/platform/job";
import { createClient } from "@/connector/repositories/client";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { MAX_CHAT_ENTRIES, STOPPED } from "@/lib/harness/engineer/engineer";
import { type EngineerState, type Entry, MAX_REPORTED, MAX_SUBJECT_LENGTH } from "@/lib/harness/engineer/report";
import { clip } from "@/lib/platform/text/clip";
import type { Conversation } from "./claude";
import { engineerPaths } from "./folders";

interface SessionRecord {
  checkoutId: string;
  conversation: Conversation;
  state: EngineerState;
}

const REPORT_DELAY_MS = 40;

export const newConversation = (): Conversation => ({ id: randomUUID(), isBegun: false });

/** Stores the session's state on disk, and sends it and the chat to the server, retrying after an outage. */
export class Journal {
  record: SessionRecord;
  readonly #unsent = new Map<string, Entry>();
  readonly #job: Job;

  /** `onReplaced` is called when the project's Engineer has moved to another checkout. */
  constructor(
    private readonly config: CheckoutConfig,
    log: (message: string) => void,
    private readonly onReplaced: () => void,
  ) {
    const blank = { checkoutId: "", conversation: newConversation(), state: STOPPED };
    this.record = readStored<SessionRecord>(engineerPaths(config.folder).record) ?? blank;
    this.#job = new Job(() => this.#send(), REPORT_DELAY_MS, log);
  }

  save(changes: Partial<SessionRecord>) {
    this.record = { ...this.record, ...changes };
    writeStored(engineerPaths(this.config.folder).record, this.record);
  }

  setState(changes: Partial<EngineerState>) {
    this.save({ state: { ...this.record.state, ...changes } });
    this.#job.soon();
  }

  add(entries: Entry[]) {
    for (const entry of entries) this.#unsent.set(entry.id, entry);
    for (const id of this.#unsent.keys()) if (this.#unsent.size > MAX_CHAT_ENTRIES) this.#unsent.delete(id);
    if (entries.length > 0) this.#job.soon();
  }

  note(text: string) {
    this.add([{ kind: "note", id: randomUUID(), text: clip(text, MAX_SUBJECT_LENGTH) }]);
  }

  /** Resolves once the server has everything, or the attempt has failed. */
  flush() {
    return this.#job.now();
  }

  async #send() {
    const { checkoutId, state } = this.record;
    if (!checkoutId) return;
    const entries = [...this.#unsent.values()].slice(0, MAX_REPORTED);
    const { isHost } = await createClient(this.config.connection).engineer.report.mutate({
      checkoutId,
      state,
      entries,
    });
    for (const entry of entries) if (this.#unsent.get(entry.id) === entry) this.#unsent.delete(entry.id);
    if (this.#unsent.size > 0) this.#job.soon();
    if (!isHost && state.status !== "stopped") this.onReplaced();
  }
}
