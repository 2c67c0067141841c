import { isDeepStrictEqual } from "node:util";
import { Mutex } from "async-mutex";
import { requireWorktree } from "@/connector/repositories/require-worktree";
import { NOT_SHARED } from "@/lib/harness/engineer/engineer";
import type { ENGINEER_OPERATIONS, EngineerRequest } from "@/lib/harness/engineer/operations";
import { INSTALLERS } from "@/lib/harness/installers";
import { memoizeWeak } from "@/lib/platform/memoize";
import type { InputOf } from "@/lib/platform/operation";
import { Refusal } from "@/lib/platform/refusal";
import type { Connector } from "../connector";
import { builtInText } from "../fixed/built-in";
import { runInWorker } from "../thread";
import { Journal, newConversation } from "./journal";
import { writeRole } from "./role";
import { Runner } from "./runner";

const MAX_NAMED = 20;

/** A checkout's Harness Engineer. Requests run one at a time. */
class Engineer {
  readonly #journal: Journal;
  readonly #runner: Runner;
  readonly #mutex = new Mutex();
  #launch?: EngineerRequest["launch"];
  /** The request that the current copy was made for. */
  #copied?: { request: EngineerRequest; hasSource: boolean };
  /** The files that have changed in the copy since the model was last told. */
  readonly #changed = new Set<string>();

  constructor(private readonly connector: Connector) {
    const { config, log, signal } = connector;
    const inBackground = (work: () => Promise<unknown>) =>
      this.#mutex.runExclusive(work).catch((error) => log(error.message));
    this.#journal = new Journal(config, log, () => inBackground(() => this.#runner.stop()));
    this.#runner = new Runner(config, this.#journal, log, () => inBackground(() => this.#removeSource()));
    signal.addEventListener("abort", () => inBackground(() => this.#runner.stop()));
    if (!this.#isWorking) return;
    // The next message starts the process again.
    this.#journal.note("The connector restarted during this turn. Send another message to continue.");
    this.#journal.setState({ status: "ready", progress: null });
  }

  report() {
    return this.#journal.flush();
  }

  control({ control, ...request }: InputOf<(typeof ENGINEER_OPERATIONS)["engineer.control"]>): Promise<boolean> {
    return this.#mutex
      .runExclusive(async () => {
        if (control === "interrupt") this.#runner.interrupt();
        else if (control === "stop") await this.#runner.stop();
        else {
          this.#requireWriter(request);
          const isRetuned = !this.#isWorking && !isDeepStrictEqual(request.launch, this.#launch);
          if (this.#runner.isRunning && (control !== "start" || isRetuned)) await this.#runner.stop();
          if (control === "restart") this.#journal.save({ conversation: newConversation() });
          await this.#start(request);
        }
        return this.#runner.isRunning;
      })
      .finally(() => this.report());
  }

  /** Resolves once the message is accepted. Copying the source for a bootstrap goes on after that. */
  send({ text, isBootstrap, ...request }: InputOf<(typeof ENGINEER_OPERATIONS)["engineer.send"]>): Promise<null> {
    return new Promise((accepted, refused) => {
      this.#mutex
        .runExclusive(async () => {
          this.#requireWriter(request);
          if (isBootstrap && !request.isHost)
            throw new Refusal("forbidden", "A bootstrap reads the source, so only the checkout's owner can run it.");
          if (!this.#runner.isRunning) throw new Refusal("conflict", "The Harness Engineer has just stopped.");
          if (!this.#isWorking) await this.#prepareTurn(request, isBootstrap, () => accepted(null));
          else if (isBootstrap || request.worktree.id !== this.#copied?.request.worktree.id)
            throw new Refusal("conflict", "The Harness Engineer is busy with other work. Wait, or interrupt it.");
          const skill = isBootstrap && builtInText(INSTALLERS.countersign.bootstrapSkill);
          this.#runner.say([text, skill, this.#takeChangedFilesNote()].filter(Boolean).join("\n\n"));
          await this.report();
          accepted(null);
        })
        .catch(refused);
    });
  }

  get #isWorking() {
    return this.#journal.record.state.status === "working";
  }

  #requireWriter({ isHost }: EngineerRequest) {
    if (!isHost && !this.#journal.record.state.isShared) throw new Refusal("forbidden", NOT_SHARED);
  }

  async #start(request: EngineerRequest) {
    if (this.#runner.isRunning) return;
    const { checkoutId, worktree, launch } = request;
    this.#journal.save({ checkoutId });
    await this.#copy(request, false);
    const roleDigest = writeRole(this.connector.config.folder);
    this.#journal.setState({ loaded: { worktreeId: worktree.id, revision: worktree.harnessRevision, roleDigest } });
    this.#launch = launch;
    await this.#runner.start(launch);
  }

  async #prepareTurn(request: EngineerRequest, hasSource: boolean, onProgress: () => void) {
    const { id, revision } = this.#copied?.request.worktree ?? {};
    const isCurrent = id === request.worktree.id && revision === request.worktree.revision;
    if (isCurrent && !hasSource && !this.#copied?.hasSource) return;
    try {
      await this.#copy(request, hasSource, (done, total) => {
        this.#journal.setState({ status: "working", progress: { done, total } });
        void this.report().then(onProgress);
      });
    } catch (error) {
      this.connector.log(`The Harness Engineer's copy failed: ${(error as Error).message}`);
      this.#journal.note("The files could not be copied for this turn. The connector's log has the cause.");
      this.#journal.setState({ status: "ready", progress: null });
      throw error;
    }
  }

  async #copy(request: EngineerRequest, hasSource: boolean, onProgress?: (done: number, total: number) => void) {
    const { config } = this.connector;
    const checkout = requireWorktree(config, request.worktree.path);
    const order = { stateFolder: config.folder, checkout, worktreeId: request.worktree.id, hasSource };
    this.#copied = undefined;
    for (const path of await runInWorker("makeCopy", order, onProgress)) this.#changed.add(path);
    this.#copied = { request, hasSource };
  }

  async #removeSource() {
    if (this.#copied?.hasSource && !this.#isWorking) await this.#copy(this.#copied.request, false);
  }

  #takeChangedFilesNote() {
    const paths = [...this.#changed];
    this.#changed.clear();
    const named = `${paths.slice(0, MAX_NAMED).join(", ")}${paths.length > MAX_NAMED ? ", and more" : ""}`;
    return paths.length > 0 && `These files have changed since your last turn, so read them again: ${named}`;
  }
}

export const engineerOf = memoizeWeak((connector: Connector) => new Engineer(connector));
