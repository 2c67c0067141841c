import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { readIfPresent } from "@/connector/platform/files";
import { stateFolders } from "@/connector/repositories/connection";
import { DIST } from "../../install/launcher";
import { mcpLaunch } from "../../install/mcp-launch";
import { removeUserFile, writeUserFile } from "../../install/user-file";
import { mailboxesFolder } from "../../mailbox/mailbox";
import { adapterFor, hookWords, notCurrent } from "../hooked-client";

const folder = () => join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode");
const pluginFile = () => join(folder(), "plugins", "countersign.js");

function pluginText() {
  const { command, args } = mcpLaunch();
  const commands = {
    session: hookWords("opencode", "session"),
    gated: hookWords("opencode", "gated"),
    prompts: hookWords("opencode", "prompts"),
    mcp: [command, ...args],
  };
  const settings = { commands, checkouts: stateFolders(), mailboxes: mailboxesFolder() };
  return `const COUNTERSIGN = ${JSON.stringify(settings)};\n${readFileSync(join(DIST, "opencode-plugin.mjs"), "utf8")}`;
}

export const opencodeClient = adapterFor({
  make: "opencode",
  testedVersion: "1.19.5",
  folder,
  additions: () => `a plugin, ${pluginFile()}`,
  add: () => writeUserFile(pluginFile(), pluginText()),
  remove: () => removeUserFile(pluginFile()),
  fault: () => (readIfPresent(pluginFile()) === pluginText() ? null : notCurrent(pluginFile())),
});
