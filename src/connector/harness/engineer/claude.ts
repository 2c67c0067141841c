// Runs the user's own Claude Code, restricted to reading one folder.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import type { Program } from "@/connector/agents/claude-program";
import { commandFor } from "@/connector/agents/install/launcher";
import { settingsLayers } from "@/connector/agents/install/settings-file";
import { writeStored } from "@/connector/platform/files";
import type { CheckoutConfig } from "@/connector/repositories/config";
import type { Account, StreamMessage } from "@/lib/harness/engineer/stream";
import type { Launch } from "@/lib/identity/projects/engineer-launch";
import { parseJson } from "@/lib/platform/json";
import { engineerPaths } from "./folders";

const FLAGS = `--print --verbose --input-format stream-json --output-format stream-json --include-partial-messages
  --restricted --tools Read,Glob,Grep --permission-mode dontAsk --disable-slash-commands
  --strict-mcp-config --allowedTools mcp__countersign --system-prompt-snapshot off`.split(/\s+/);
const SIGN_IN_SETTINGS = ["env", "apiKeyHelper", "awsAuthRefresh", "awsCredentialExport"];
const GREETING = "greeting";
const GREETING_MS = 60_000;
const EXIT_GRACE_MS = 2_000;
const KEPT_ERRORS = 4_000;

/** `--restricted` ignores all settings files, so pass on the user's sign-in settings. */
function writeSignInSettings({ folder, setup }: CheckoutConfig): string {
  const own = settingsLayers(setup.root).at(-1)?.settings ?? {};
  const { settings } = engineerPaths(folder);
  writeStored(settings, Object.fromEntries(SIGN_IN_SETTINGS.map((name) => [name, own[name]])));
  return settings;
}

export interface Conversation {
  id: string;
  /** Claude Code can resume a conversation only after its first message. */
  isBegun: boolean;
}

function argumentsFor(config: CheckoutConfig, { model, effort }: Launch, { id, isBegun }: Conversation) {
  const { folder } = config;
  const tools = commandFor("main.js", "mcp", "--engineer", folder);
  const options = {
    "mcp-config": JSON.stringify({ mcpServers: { countersign: { ...tools, alwaysLoad: true } } }),
    "system-prompt-file": engineerPaths(folder).role,
    settings: writeSignInSettings(config),
    [isBegun ? "resume" : "session-id"]: id,
    model,
    effort,
  };
  return [...FLAGS, ...Object.entries(options).flatMap(([name, value]) => (value ? `--${name}=${value}` : []))];
}

export class Claude {
  /** Null if it ended before it was ready. */
  readonly account: Promise<Account | null>;
  /** Resolves to the end of the process's standard error. */
  readonly ended: Promise<string>;
  readonly #child: ChildProcessWithoutNullStreams;

  constructor(
    { command, args }: Program,
    config: CheckoutConfig,
    launch: Launch,
    conversation: Conversation,
    onMessage: (message: StreamMessage) => void,
  ) {
    const options = { cwd: engineerPaths(config.folder).copy, windowsHide: true };
    const child = spawn(command, [...args, ...argumentsFor(config, launch, conversation)], options);
    this.#child = child;
    let errors = "";
    const noteError = (text: unknown) => {
      errors = `${errors}${text}`.slice(-KEPT_ERRORS);
    };
    child.on("error", noteError).stderr.on("data", noteError);
    // A process that has gone is reported by `ended`.
    child.stdin.on("error", () => {});
    const kill = () => child.kill("SIGKILL");
    process.once("exit", kill);
    this.ended = new Promise((resolve) => child.once("close", () => resolve(errors)));

    const silence = setTimeout(kill, GREETING_MS);
    this.account = new Promise<Account | null>((resolve) => {
      createInterface({ input: child.stdout }).on("line", (line) => {
        const message: StreamMessage = Object(parseJson(line));
        if (message.response?.request_id === GREETING) resolve(message.response.response?.account ?? {});
        else onMessage(message);
      });
      void this.ended.then(() => {
        process.off("exit", kill);
        resolve(null);
      });
    }).finally(() => clearTimeout(silence));
    this.#request("initialize", GREETING);
  }

  say(content: string) {
    this.#write({ type: "user", message: { role: "user", content } });
  }

  interrupt() {
    this.#request("interrupt", randomUUID());
  }

  /** Interrupts first, because closing standard input does not stop a running turn. */
  async stop() {
    this.interrupt();
    this.#child.stdin.end();
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), EXIT_GRACE_MS);
    await this.ended;
    clearTimeout(timer);
  }

  #request(subtype: string, request_id: string) {
    this.#write({ type: "control_request", request_id, request: { subtype } });
  }

  #write(message: object) {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }
}
