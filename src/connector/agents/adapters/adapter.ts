// An adapter is one folder that connects one make of agent. It translates and installs, and holds no rules.
// It has two halves, because hooks must start fast and so load only the first.
import type { Finding } from "@/connector/platform/finding";
import type { CheckoutConfig } from "@/connector/repositories/config";
import type { HookInput, Reply } from "../hook/protocol";
import type { InstallStep } from "../install/step";
import type { Watched } from "../sessions/watched";

/** What a hook learns from its command and its environment. */
export interface Surroundings {
  /** The folder that the session started in. */
  projectFolder?: string;
  plansFolder?: string;
  /** For a client whose events do not name themselves. */
  eventName?: string;
}

export interface HookAdapter<Event = unknown> {
  /** What a client's event means, in order. A patch, for example, is an edit of each of its files. */
  read(event: Event, around: Surroundings): HookInput[];
  /** The reply as the client understands it. */
  write(reply: Reply, event: Event, around: Surroundings): object;
  /** With what its model presents a plan in plan mode. Unset if that is `submit_plan`. */
  planTool?: string;
  /** Whether a hook can answer the client's own dialog about a plan. If not, the plan is held before that opens. */
  answersPlanDialog?: boolean;
}

export interface ClientAdapter {
  /** Safe to run where the client is not installed. */
  steps: InstallStep[];
  /** Its line in `doctor`. */
  checkName: string;
  /** Whether a new session in the checkout would be held. Null if the client is not installed. */
  check(config: CheckoutConfig): Promise<Finding | null>;
  /** A quick guess from files alone: whether its hooks will report a new session. */
  reportsSessions(config: CheckoutConfig | null): boolean;
  /** How long it lets a call of an MCP tool take, if that is known. */
  toolTimeoutMs?(): number;
  /** Hands a message to a running session, unless code inside the client fetches those from the mailbox. */
  send?(session: Watched, message: { id: string; text: string }, config: CheckoutConfig): Promise<void>;
  /** For a client whose turn ends with its plan: leaves plan mode with this prompt, unless its user has been quicker. */
  startWork?(session: Watched, prompt: string, isStillDue: () => boolean): Promise<void>;
  /** For a client whose hooks cannot end a turn. With `onlyInDialog`, it does so only if a permission is being asked. */
  endTurn?(session: Watched, options: { onlyInDialog: boolean }): Promise<void>;
}
