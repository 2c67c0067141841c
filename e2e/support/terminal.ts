// Runs the real `claude` in a real terminal, which util-linux's `script` provides. It is cut off as in claude.ts.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { toolPath } from "../../scripts/test-tools.mjs";
import { shellQuote } from "../../src/lib/platform/text/shell-quote";
import { type ClaudeOptions, scriptedEnvironment } from "./claude";
import { eventually } from "./eventually";
import { startModel } from "./model";

export const HAS_TERMINAL = process.platform === "linux";

/** Answers the questions of a first start. */
function skipWelcome(folder: string, cwd: string, key: string) {
  const file = join(folder, ".claude.json");
  const earlier = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  const projects = { ...earlier.projects, [cwd]: { ...earlier.projects?.[cwd], hasTrustDialogAccepted: true } };
  const customApiKeyResponses = { approved: [key.slice(-20)], rejected: [] };
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, JSON.stringify({ ...earlier, hasCompletedOnboarding: true, customApiKeyResponses, projects }));
}

export function runInTerminal(words: string[], { cwd, env }: { cwd: string; env: object }) {
  const command = `stty cols 160 rows 50; exec ${words.map(shellQuote).join(" ")}`;
  const child = spawn("script", ["-qfec", command, "/dev/null"], {
    cwd,
    env: { ...env, TERM: "xterm-256color", SHELL: "/bin/sh" },
  });
  const exited = once(child, "exit");
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    output += chunk;
  });
  child.stdin.on("error", () => {});
  // The terminal is drawn with cursor movements, which stand in for spaces.
  const squeezed = (text: string) => stripVTControlCharacters(text).replace(/\s+/g, "");
  const shows = (text: string) => eventually(() => squeezed(output).includes(squeezed(text)));
  return {
    exited,
    shows,
    screen: () => stripVTControlCharacters(output),
    press: (keys: string) => child.stdin.write(keys),
    async type(prompt: string) {
      child.stdin.write(prompt);
      await shows(prompt);
      child.stdin.write("\r");
    },
    async close() {
      // Closing the terminal hangs up on the program.
      child.kill("SIGKILL");
      await exited;
    },
  };
}

export async function startTerminal({ cwd, home, script, mode = "default", args = [] }: ClaudeOptions) {
  const model = await startModel(script);
  const env = scriptedEnvironment(home, model.url);
  skipWelcome(env.CLAUDE_CONFIG_DIR, cwd, env.ANTHROPIC_API_KEY);
  const terminal = runInTerminal([toolPath("claude"), "--permission-mode", mode, ...args], { cwd, env });
  await terminal.shows("❯");
  return { ...terminal, model, close: () => terminal.close().then(model.close) };
}
