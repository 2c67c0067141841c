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
  namesLauncher,
  notCurrent,
  requireShape,
} from "../hooked-client";
import { copilotFolder, copilotHooks, PLAN_TOOL } from "./hooks";

const hooksFile = () => join(copilotFolder(), "hooks", "countersign.json");
const mcpFile = () => join(copilotFolder(), "mcp-config.json");
const WITH_COMMENTS = { allowsComments: true };
const MCP_ENTRY = ["mcpServers", "countersign"];
const mcpEntry = () => ({ type: "local", ...mcpLaunch(), tools: ["*"] });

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
  };
  return `${JSON.stringify({ version: 1, hooks }, null, 2)}\n`;
}

export const copilotClient = adapterFor({
  make: "copilot",
  testedVersion: "1.0.102",
  folder: copilotFolder,
  additions: () => `hooks as ${hooksFile()}, and its MCP server to ${mcpFile()}`,

  add() {
    requireShape(mcpFile(), readJsonFile(mcpFile(), WITH_COMMENTS));
    writeUserFile(hooksFile(), hooksText());
    editJsonFile(configFolder(), mcpFile(), (text) => setIn(text, MCP_ENTRY, mcpEntry()), WITH_COMMENTS);
  },

  remove() {
    removeUserFile(hooksFile());
    if (namesLauncher(mcpFile()))
      editJsonFile(configFolder(), mcpFile(), (text, { remove }) => remove(text, MCP_ENTRY), WITH_COMMENTS);
  },

  fault() {
    if (readIfPresent(hooksFile()) !== hooksText()) return notCurrent(hooksFile());
    if (!isDeepStrictEqual(readJsonFile(mcpFile(), WITH_COMMENTS).mcpServers?.countersign, mcpEntry()))
      return notCurrent(mcpFile());
    const silencer = ["settings.json", "config.json"]
      .map((name) => join(copilotFolder(), name))
      .find((path) => readJsonFile(path, WITH_COMMENTS).disableAllHooks === true);
    return silencer ? { message: `${silencer} turns all hooks off.`, remedy: "Remove `disableAllHooks` there." } : null;
  },
});
