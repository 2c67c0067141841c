// The real Codex, OpenCode, Gemini CLI and Copilot CLI on a scripted model: emptied environment, scratch home, dummy key.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { toolPath } from "../../scripts/test-tools.mjs";
import { killTree } from "../../src/connector/platform/process";
import { shellQuote } from "../../src/lib/platform/text/shell-quote";
import type { Machine } from "./machine";
import { type Step, startOtherModel } from "./other-models";
import { runInTerminal } from "./terminal";

const KEY = "dummy-key-for-the-scripted-model";

/** Each client's own files, by path from the home folder, and its variables. Updates and telemetry are off. */
const CLIENTS = {
  codex: (url: string, repository: string) => ({
    files: {
      ".codex/config.toml": `# Mine
model = "gpt-6.2-sol"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
sandbox_mode = "danger-full-access"

[model_providers.scripted]
name = "Scripted"
base_url = "${url}/v1"
env_key = "DUMMY_KEY"

[projects.${JSON.stringify(repository)}]
trust_level = "trusted"
`,
    },
    env: { DUMMY_KEY: KEY },
  }),
  opencode: (url: string) => ({
    files: {
      ".config/opencode/opencode.json": {
        $schema: "https://opencode.ai/config.json",
        model: "scripted/m",
        autoupdate: false,
        share: "disabled",
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { m: { name: "m", tool_call: true } },
          },
        },
      },
    },
    env: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_LSP_DOWNLOAD: "1", npm_config_offline: "true" },
  }),
  gemini: (url: string, repository: string) => ({
    files: {
      ".gemini/settings.json": {
        security: { auth: { selectedType: "gemini-api-key" } },
        model: { name: "gemini-2.5-pro" },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
      },
      ".gemini/trustedFolders.json": { [repository]: "TRUST_FOLDER" },
    },
    env: { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_NO_RELAUNCH: "true" },
  }),
  copilot: (url: string, repository: string) => ({
    files: { ".copilot/config.json": { trustedFolders: [repository] } },
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_MODEL: "scripted",
    },
  }),
};

/** Puts a client on the machine's PATH, with the settings of somebody who has used it. */
export async function installAgent(machine: Machine, name: keyof typeof CLIENTS, script: Step[] = []) {
  const model = await startOtherModel(script);
  const { files, env: own } = CLIENTS[name](model.url, machine.repository);
  for (const [path, content] of Object.entries(files))
    machine.write(join(machine.home, path), typeof content === "string" ? content : JSON.stringify(content, null, 2));

  const [bin, tool] = [join(machine.home, "bin"), toolPath(name)];
  const program = join(bin, name);
  const words = tool.endsWith(".js") ? [process.execPath, tool] : [tool];
  machine.write(program, `#!/bin/sh\nexec ${words.map(shellQuote).join(" ")} "$@"\n`);
  chmodSync(program, 0o755);
  const temporary = join(machine.folder, "tmp");
  mkdirSync(temporary, { recursive: true });
  const cutOff = { HTTPS_PROXY: model.url, HTTP_PROXY: model.url, NO_PROXY: "127.0.0.1,localhost" };
  // `connect` and the connector start Codex too.
  Object.assign(machine.env, cutOff, { PATH: bin + delimiter + machine.env.PATH });
  const place = { cwd: machine.repository, env: { ...machine.env, ...own, TMPDIR: temporary } };
  machine.closeLater({ close: async () => model.close() });

  function start(args: string[], env = {}) {
    const child = spawn(program, args, {
      ...place,
      env: { ...place.env, ...env },
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    machine.closeLater({ close: async () => killTree(child.pid) });
    return child;
  }

  return {
    model,
    start,
    /** Runs it without a terminal, until it exits. */
    async run(...args: string[]) {
      const child = start(args);
      const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
      return { stdout, stderr, code };
    },
    terminal: (...args: string[]) => machine.closeLater(runInTerminal([program, ...args], place)),
  };
}
