const FIRST_RETRY_MS = 1_000;
const LAST_RETRY_MS = 60_000;
/** A job rests twice as long as it ran, so it uses at most a third of the time. */
const REST_PER_WORK = 2;
const MAX_REST_MS = 5_000;

/** Debounced work that runs one at a time, and is retried with backoff when it fails. */
export class Job {
  #timer?: NodeJS.Timeout;
  #turn = Promise.resolve();
  #isQueued = false;
  #restUntil = 0;
  #retryMs = FIRST_RETRY_MS;

  constructor(
    private readonly work: () => Promise<void>,
    private readonly delayMs: number,
    private readonly log: (message: string) => void,
  ) {}

  soon(delayMs = this.delayMs) {
    this.#timer ??= setTimeout(() => this.now(), Math.max(delayMs, this.#restUntil - Date.now()));
  }

  /** Resolves when a run that began after this call has ended. */
  now(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#isQueued) this.#turn = this.#turn.then(() => this.#run());
    this.#isQueued = true;
    return this.#turn;
  }

  async #run() {
    this.#isQueued = false;
    const start = Date.now();
    try {
      await this.work();
      this.#retryMs = FIRST_RETRY_MS;
    } catch (error) {
      if (this.#retryMs === FIRST_RETRY_MS) this.log((error as Error).message);
      setTimeout(() => this.soon(), this.#retryMs);
      this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
    }
    this.#restUntil = Date.now() + Math.min((Date.now() - start) * REST_PER_WORK, MAX_REST_MS);
  }
}
