// What the agents besides Claude Code have in common: hooks in the user's own settings, shared by all checkouts.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { isDeepStrictEqual, promisify } from "node:util";
import { readIfPresent } from "@/connector/platform/files";
import { CONNECT_AGAIN, type Finding, failed, ok, warning } from "@/connector/platform/finding";
import { type CheckoutConfig, hasHooks, otherConfigs } from "@/connector/repositories/config";
import { MAKES, type Make } from "@/lib/agents/makes";
import { setIn } from "@/lib/agents/settings/json-edit";
import { hasPosixShell } from "@/lib/platform/os";
import { shellQuote } from "@/lib/platform/text/shell-quote";
import { compareVersions } from "@/lib/platform/versions";
import { findProgram, type Program } from "../claude-program";
import { deny, type HookInput, type Reply } from "../hook/protocol";
import { isDeclined, setDeclined } from "../install/declined";
import { type Editor, jsonOf, valueAt } from "../install/json-file";
import { commandFor } from "../install/launcher";
import type { Hooks, Owns } from "../install/settings-file";
import type { InstallStep } from "../install/step";
import { AGENT_PID_VARIABLE } from "../sessions/agent-pid";
import type { ClientAdapter } from "./adapter";

/** Why a client would not run the hooks. */
export interface Fault {
  message: string;
  remedy: string;
}

interface HookedClient {
  /** Also the name of its program. */
  make: Make;
  testedVersion: string;
  /** Where its user's settings are. */
  folder(): string;
  /** For the person, before anything is added. */
  additions(): string;
  /** `mayTrust` is set if the person has agreed in so many words. */
  add(options: { program: Program | null; root: string; mayTrust: boolean }): void | Promise<void>;
  remove(): void;
  /** From its files alone. */
  fault(root: string): Fault | null;
  /** For a client that can be asked. */
  faultSeenBy?(program: Program, root: string): Promise<Fault | null>;
}

export const notCurrent = (path: string): Fault => ({
  message: `Countersign's part of ${path} is missing, or of another release.`,
  remedy: CONNECT_AGAIN,
});

/** `session` takes any event. The other jobs are for each tool call, and cost little while no checkout needs them. */
type Job = "session" | "gated" | "prompts";

export function hookWords(make: Make, job: Job, ...more: string[]) {
  const { command, args } = commandFor(job === "session" ? "hook.cjs" : "tool-hook.js", job, "--agent", make, ...more);
  return [command, ...args];
}

export const lineOf = (words: string[]) =>
  words.map((word) => (/^[\w/.-]+$/.test(word) ? word : shellQuote(word))).join(" ");

const FAILED = "Countersign's hook failed, so this call is not allowed. Ask the user to run `countersign doctor`.";

/** For a client that runs the tool if its hook crashes. The shell then refuses in the hook's place. */
export function failingClosed(line: string, write: (reply: Reply) => object) {
  const refusal = JSON.stringify(write(deny({ hook_event_name: "PreToolUse" } as HookInput, FAILED)));
  return `${AGENT_PID_VARIABLE}=$PPID ${line} || { echo ${shellQuote(refusal)}; exit 2; }`;
}

export const isOurCommand: Owns = (handler) => /launch\.sh'? \S+ \w+ --agent /.test(`${Object(handler).command}`);

/** A file without this has nothing to remove, even if it is invalid. */
export const namesLauncher = (path: string) => readIfPresent(path)?.includes("launch.sh") ?? false;

export const MCP_ENTRY = ["mcpServers", "countersign"];

/** An entry of that name that the user wrote, before or since, is theirs to keep. */
export function withoutOurServer(text: string, { original, remove }: Editor) {
  const isOurs = (entry: unknown) => `${Object(entry).args}`.includes("launch.sh");
  if (!isOurs(valueAt(text, MCP_ENTRY))) return text;
  const former = valueAt(original, MCP_ENTRY);
  return former && !isOurs(former) ? setIn(text, MCP_ENTRY, former) : remove(text, MCP_ENTRY);
}

/** Whether a settings file's `hooks` have exactly these hooks of ours. */
export const holdsHooks = (present: unknown, wanted: Hooks) =>
  Object.entries(wanted).every(([event, groups]) => {
    const listed: Hooks[string] = [Object(present)[event] ?? []].flat();
    return isDeepStrictEqual(
      listed.filter((group) => [group?.hooks].flat().some(isOurCommand)),
      groups,
    );
  });

/** Settings that Countersign only reads. The client skips a file that is invalid, or else does not start. */
export function settingsIn(path: string) {
  try {
    return Object(jsonOf(readIfPresent(path)));
  } catch {
    return {};
  }
}

/** Before adding to a part of a settings file that its user may have written in another form. */
export function requireShape(
  path: string,
  { hooks = {}, mcpServers = {} }: Record<string, unknown>,
  wanted: Hooks = {},
) {
  const isTable = (value: unknown) => value?.constructor === Object;
  const hasLists = Object.keys(wanted).every(
    (event) => !(event in Object(hooks)) || Array.isArray(Object(hooks)[event]),
  );
  if (!isTable(hooks) || !isTable(mcpServers) || !hasLists)
    throw new Error(`${path} has \`hooks\` or \`mcpServers\` in an unknown form, so it was left as it is.`);
}

async function versionOf({ command, args }: Program) {
  const asking = promisify(execFile)(command, [...args, "--version"], { timeout: 20_000 });
  return /\d+\.\d+\.\d+/.exec((await asking.catch(() => null))?.stdout ?? "")?.[0];
}

const NO_SHELL: Fault = { message: "Its hooks need Linux or macOS.", remedy: "Run it and Countersign under WSL." };

export function adapterFor(client: HookedClient): ClientAdapter {
  const { make, testedVersion } = client;
  const { name } = MAKES[make];
  const programOutside = (root: string) => findProgram(make, process.env.PATH, { outside: root });
  const isPresent = (root: string) => existsSync(client.folder()) || programOutside(root) !== null;
  const notHeld = ({ message }: Fault) => `${name} is not held. ${message}`;

  function faultInFiles(root: string) {
    try {
      return hasPosixShell() ? client.fault(root) : NO_SHELL;
    } catch (error) {
      return { message: (error as Error).message, remedy: "Fix that file, then run `countersign connect` here." };
    }
  }

  const findFault = async (program: Program | null, root: string) =>
    faultInFiles(root) ?? (program && client.faultSeenBy?.(program, root));

  const step: InstallStep = {
    async install({ setup: { root } }, agree) {
      if (!isPresent(root)) return [];
      if (!hasPosixShell()) return [`Warning: ${notHeld(NO_SHELL)}`];
      const program = programOutside(root);
      if (!(await findFault(program, root))) return [`${name} is held here.`];
      const agreement = await agree(`${name} is installed. To hold it, Countersign adds ${client.additions()}.`);
      if (agreement !== undefined) setDeclined(make, !agreement);
      if (isDeclined(make))
        return [`${name} is not held, as you chose. To change that, run \`countersign connect\` in a terminal.`];
      try {
        await client.add({ program, root, mayTrust: agreement === true });
      } catch (error) {
        return [`Warning: ${name} is not held. ${(error as Error).message}`];
      }
      const fault = faultInFiles(root);
      return [fault ? `Warning: ${notHeld(fault)} ${fault.remedy}` : `${name} is held here from its next start.`];
    },

    uninstall({ folder }) {
      if (otherConfigs(folder).some(({ setup }) => hasHooks(setup))) return;
      setDeclined(make, false);
      client.remove();
    },
  };

  async function check({ setup: { root, gated } }: CheckoutConfig): Promise<Finding | null> {
    if (!isPresent(root)) return null;
    const program = programOutside(root);
    const fault = await findFault(program, root);
    if (fault) return (gated ? failed : warning)(notHeld(fault), fault.remedy);
    const version = program && (await versionOf(program));
    if (version && compareVersions(version, testedVersion) < 0)
      return warning(
        `${name} ${version} may not be held. Countersign is tested with ${testedVersion}.`,
        `Update ${name}.`,
      );
    return ok(`${name}${version ? ` ${version}` : ""} has Countersign's hooks.`);
  }

  return {
    steps: [step],
    checkName: make,
    check,
    reportsSessions: (config) => !!config && hasHooks(config.setup) && faultInFiles(config.setup.root) === null,
  };
}
