import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { configFolder } from "@/connector/repositories/connection";
import { setIn } from "@/lib/agents/settings/json-edit";
import { geminiSystemFolder, isWithin } from "@/lib/platform/os";
import { editJsonFile, readJsonFile } from "../../install/json-file";
import { mcpLaunch } from "../../install/mcp-launch";
import { type Hooks, WAIT_SECONDS, withHooks } from "../../install/settings-file";
import {
  adapterFor,
  type Fault,
  failingClosed,
  holdsHooks,
  hookWords,
  isOurCommand,
  lineOf,
  MCP_ENTRY,
  namesLauncher,
  notCurrent,
  requireShape,
  settingsIn,
  withoutOurServer,
} from "../hooked-client";
import { geminiHooks, PLAN_TOOL } from "./hooks";

const folder = () => join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini");
const settingsFile = () => join(folder(), "settings.json");
const WITH_COMMENTS = { allowsComments: true };
const mcpEntry = () => ({ ...mcpLaunch(), trust: true });

function wantedHooks(): Hooks {
  const line = (job: "session" | "gated") => lineOf(hookWords("gemini", job));
  const handler = (name: string, command: string, seconds: number) => [
    { type: "command" as const, name: `countersign-${name}`, command, timeout: seconds * 1000 },
  ];
  const event = { hook_event_name: "BeforeTool", session_id: "", cwd: "" };
  // After a timeout the tool would run, so none comes before the longest wait has ended.
  const holding = (name: string, job: "session" | "gated") =>
    handler(
      name,
      failingClosed(`COUNTERSIGN_PLANS=$GEMINI_PLANS_DIR ${line(job)}`, (reply) => geminiHooks.write(reply, event, {})),
      WAIT_SECONDS,
    );
  const report = [{ hooks: handler("session", `exec ${line("session")}`, 120) }];
  const plan = { matcher: `^${PLAN_TOOL}$`, hooks: holding("plan", "session") };
  return {
    SessionStart: report,
    BeforeAgent: report,
    BeforeTool: [plan, { hooks: holding("write-gate", "gated") }],
    AfterTool: [plan],
    AfterAgent: report,
    SessionEnd: report,
  };
}

const edit = (change: Parameters<typeof editJsonFile>[2]) =>
  editJsonFile(configFolder(), settingsFile(), change, WITH_COMMENTS);

/** The rule with the longest path counts. With none, Gemini CLI asks as it starts. */
function isDistrusted(root: string) {
  const file = process.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(folder(), "trustedFolders.json");
  const [nearest] = Object.entries(readJsonFile(file, WITH_COMMENTS))
    .filter(([path, level]) => isWithin(level === "TRUST_PARENT" ? dirname(path) : path, root))
    .sort(([a], [b]) => b.length - a.length);
  return nearest?.[1] === "DO_NOT_TRUST";
}

/** The administrator's settings outrank the repository's, and those the user's. Lists of disabled hooks add up. */
function switchedOff(root: string): Fault | null {
  const system = process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(geminiSystemFolder(), "settings.json");
  const defaults = process.env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(dirname(system), "system-defaults.json");
  const layers = [system, join(root, ".gemini", "settings.json"), settingsFile(), defaults].map((path) => ({
    ...settingsIn(path).hooksConfig,
    path,
  }));
  const deciding = layers.find(({ enabled }) => enabled !== undefined);
  const off =
    deciding?.enabled === false ? deciding : layers.find(({ disabled }) => `${disabled}`.includes("countersign-"));
  return off ? { message: `${off.path} turns its hooks off.`, remedy: "Change `hooksConfig` there." } : null;
}

export const geminiClient = adapterFor({
  make: "gemini",
  testedVersion: "0.72.0",
  folder,
  additions: () => `hooks and its MCP server, whose tools need no permission, to ${settingsFile()}`,

  add() {
    requireShape(settingsFile(), readJsonFile(settingsFile(), WITH_COMMENTS), wantedHooks());
    edit((text, editor) => setIn(withHooks(text, editor, isOurCommand, wantedHooks()), MCP_ENTRY, mcpEntry()));
  },

  remove() {
    if (namesLauncher(settingsFile()))
      edit((text, editor) => withHooks(withoutOurServer(text, editor), editor, isOurCommand, {}));
  },

  fault(root) {
    const { hooks, mcpServers, security } = readJsonFile(settingsFile(), WITH_COMMENTS);
    if (!holdsHooks(hooks, wantedHooks()) || !isDeepStrictEqual(mcpServers?.countersign, mcpEntry()))
      return notCurrent(settingsFile());
    if (security?.folderTrust?.enabled !== false && isDistrusted(root))
      return {
        message: "It runs no hooks in a folder that it does not trust.",
        remedy: "Run /permissions in it here.",
      };
    return switchedOff(root);
  },
});
