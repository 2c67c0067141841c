import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readIfPresent } from "@/connector/platform/files";
import { configFolder } from "@/connector/repositories/connection";
import { setIn } from "@/lib/agents/settings/json-edit";
import { editJsonFile, readJsonFile } from "../../install/json-file";
import { mcpLaunch } from "../../install/mcp-launch";
import { WAIT_SECONDS } from "../../install/settings-file";
import { removeUserFile, writeUserFile } from "../../install/user-file";
import {
  adapterFor,
  failingClosed,
  hookWords,
  lineOf,
  MCP_ENTRY,
  namesLauncher,
  notCurrent,
  requireShape,
  settingsIn,
  withoutOurServer,
} from "../hooked-client";
import { copilotFolder, copilotHooks, PLAN_TOOL } from "./hooks";

const hooksFile = () => join(copilotFolder(), "hooks", "countersign.json");
const mcpFile = () => join(copilotFolder(), "mcp-config.json");
const WITH_COMMENTS = { allowsComments: true };
const mcpEntry = () => ({ type: "local", ...mcpLaunch(), tools: ["*"] });

/** It reads a repository's settings for Claude Code too. */
const settingsFiles = (root: string) => [
  ...[".github/copilot", ".claude"].flatMap((folder) =>
    ["settings.local.json", "settings.json"].map((name) => join(root, folder, name)),
  ),
  ...["settings.json", "config.json"].map((name) => join(copilotFolder(), name)),
];

function hooksText() {
  const line = (job: "session" | "gated", event: string) => lineOf(hookWords("copilot", job, "--event", event));
  // The connector may not have this terminal's COPILOT_HOME.
  const common = { type: "command", env: { COUNTERSIGN_PLANS: join(copilotFolder(), "session-state") } };
  // After a timeout the tool would run, so none comes before the longest wait has ended.
  const holding = (job: "session" | "gated", eventName: string) => ({
    ...common,
    bash: failingClosed(line(job, eventName), (reply) =>
      copilotHooks.write(reply, { sessionId: "", cwd: "" }, { eventName }),
    ),
    timeoutSec: WAIT_SECONDS,
  });
  const reports = ["sessionStart", "userPromptSubmitted", "agentStop", "sessionEnd"].map((event) => [
    event,
    [{ ...common, bash: `exec ${line("session", event)}`, timeoutSec: 120 }],
  ]);
  const hooks = {
    ...Object.fromEntries(reports),
    preToolUse: [{ matcher: PLAN_TOOL, ...holding("session", "preToolUse") }, holding("gated", "preToolUse")],
    postToolUse: [{ matcher: PLAN_TOOL, ...holding("session", "postToolUse") }],
    // Or it would wait in its terminal before it submits a result.
    permissionRequest: [{ type: "command", matcher: "^countersign/.+$", bash: `echo '{"behavior":"allow"}'` }],
  };
  return `${JSON.stringify({ version: 1, hooks }, null, 2)}\n`;
}

export const copilotClient = adapterFor({
  make: "copilot",
  testedVersion: "1.0.102",
  folder: copilotFolder,
  additions: () => `hooks as ${hooksFile()}, and its MCP server, whose tools need no permission, to ${mcpFile()}`,

  add() {
    requireShape(mcpFile(), readJsonFile(mcpFile(), WITH_COMMENTS));
    // Hooks come last: without the MCP tools, a held agent could not submit a plan.
    editJsonFile(configFolder(), mcpFile(), (text) => setIn(text, MCP_ENTRY, mcpEntry()), WITH_COMMENTS);
    writeUserFile(hooksFile(), hooksText());
  },

  remove() {
    removeUserFile(hooksFile());
    if (namesLauncher(mcpFile())) editJsonFile(configFolder(), mcpFile(), withoutOurServer, WITH_COMMENTS);
  },

  fault(root) {
    if (readIfPresent(hooksFile()) !== hooksText()) return notCurrent(hooksFile());
    if (!isDeepStrictEqual(readJsonFile(mcpFile(), WITH_COMMENTS).mcpServers?.countersign, mcpEntry()))
      return notCurrent(mcpFile());
    const silencer = settingsFiles(root).find((path) => settingsIn(path).disableAllHooks === true);
    return silencer ? { message: `${silencer} turns all hooks off.`, remedy: "Remove `disableAllHooks` there." } : null;
  },
});
