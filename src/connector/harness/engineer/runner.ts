import { randomUUID } from "node:crypto";
import { findClaude } from "@/connector/agents/claude-program";
import type { CheckoutConfig } from "@/connector/repositories/config";
import type { EngineerState } from "@/lib/harness/engineer/report";
import { ChatReader, type StreamMessage, signInOf } from "@/lib/harness/engineer/stream";
import type { Launch } from "@/lib/identity/projects/engineer-launch";
import { Claude } from "./claude";
import { engineerPaths } from "./folders";
import { type Journal, newConversation } from "./journal";

/** Runs at most one Claude Code process, and records what it does in the journal. */
export class Runner {
  #claude?: Claude;
  readonly #chat: ChatReader;

  constructor(
    private readonly config: CheckoutConfig,
    private readonly journal: Journal,
    private readonly log: (message: string) => void,
    private readonly onTurnEnd: () => void,
  ) {
    this.#chat = new ChatReader(engineerPaths(config.folder).copy, randomUUID);
  }

  get isRunning() {
    return Boolean(this.#claude);
  }

  async start(launch: Launch): Promise<void> {
    const { journal, config } = this;
    const program = findClaude(process.env.PATH, { outside: config.setup.root });
    if (!program) return this.stop("missing");
    const { conversation } = journal.record;
    const claude: Claude = new Claude(program, config, launch, conversation, (message) => {
      if (this.#claude === claude) this.#onMessage(message);
    });
    const account = await claude.account;
    const isForgotten = !account && conversation.isBegun && (await claude.ended).includes("No conversation found");
    if (isForgotten) {
      journal.note("Claude Code no longer has the earlier conversation, so this is a new one.");
      journal.save({ conversation: newConversation() });
      return this.start(launch);
    }
    this.#claude = claude;
    const ending = claude.ended.then((errors) => {
      if (this.#claude !== claude) return;
      this.log(`The Harness Engineer's claude exited: ${errors}`);
      return this.stop("exited");
    });
    if (!account) return ending;
    const signIn = signInOf(account);
    if (signIn === "signed_out") return this.stop("signed_out");
    journal.setState({ status: "ready", fault: null, isShared: signIn === "api_key" });
  }

  async stop(fault: EngineerState["fault"] = null) {
    const claude = this.#claude;
    this.#claude = undefined;
    this.journal.add(this.#chat.endTurn());
    this.journal.setState({ status: "stopped", fault, progress: null });
    await claude?.stop();
  }

  say(text: string) {
    if (!this.#claude) return this.journal.note("The session ended before it got the last message. Send it again.");
    this.#claude.say(text);
    this.journal.save({ conversation: { ...this.journal.record.conversation, isBegun: true } });
    this.journal.setState({ status: "working", progress: null });
  }

  interrupt() {
    this.#claude?.interrupt();
  }

  #onMessage(message: StreamMessage) {
    const { journal } = this;
    const { type, subtype, is_error, result, terminal_reason } = message;
    journal.add(this.#chat.read(message));
    // Stop at once, because Claude Code would retry a rejected key for minutes.
    if ((message.api_error_status ?? message.error_status) === 401) return void this.stop("signed_out");
    if (type === "system" && subtype === "init") journal.setState({ status: "working" });
    if (type !== "result") return;
    if (is_error && !terminal_reason?.startsWith("aborted")) journal.note(`The turn failed. ${result ?? ""}`);
    journal.setState({ status: "ready" });
    this.onTurnEnd();
  }
}
