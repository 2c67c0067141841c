// A developer's machine in a scratch folder: a home, a git repository, and agents that work in it.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { stopDaemon } from "../../src/connector/agents/daemon/control";
import { type Claude, type ClaudeOptions, startClaude } from "./claude";
import { eventually } from "./eventually";
import { BIN, runCli, scratchFolder } from "./server";

// Newer releases of git leave their upkeep running in the background after a commit.
const GIT_SETTINGS = ["user.name=Owner", "user.email=owner@example.com", "maintenance.auto=false"];

export function createMachine() {
  const folder = realpathSync(scratchFolder());
  const home = join(folder, "home");
  // The space and the quote would trip any hook that went through a shell.
  const repository = join(folder, "the team's shop");
  const env = { PATH: process.env.PATH, HOME: home, CLAUDE_CONFIG_DIR: join(home, ".claude") };
  const config = process.platform === "darwin" ? "Library/Preferences" : ".config";
  const checkouts = join(home, config, "countersign", "checkouts");
  const agents: Claude[] = [];
  const children: ChildProcess[] = [];

  const git = (...args: string[]) =>
    execFileSync("git", [...GIT_SETTINGS.flatMap((setting) => ["-c", setting]), ...args], {
      cwd: repository,
      env,
      encoding: "utf8",
      stdio: "pipe",
    });

  function write(path: string, content: string) {
    mkdirSync(dirname(resolve(repository, path)), { recursive: true });
    writeFileSync(resolve(repository, path), content);
  }
  const read = (path: string) => readFileSync(resolve(repository, path), "utf8");

  function start(command: string, args: string[], options: object) {
    const child = spawn(command, args, options);
    children.push(child);
    return child;
  }

  mkdirSync(home);
  write("README.md", "# Shop\n");
  git("init", "--initial-branch=main");
  git("add", ".");
  git("commit", "-m", "Start");

  const machine = {
    folder,
    home,
    repository,
    git,
    write,
    read,
    settings: () => JSON.parse(read(".claude/settings.local.json")),
    gateHook: () =>
      machine
        .settings()
        .hooks.PreToolUse.flatMap(({ hooks }) => hooks)
        .find(({ type }) => type === "http"),
    /** The files at this path in the folders that Countersign keeps for the machine's checkouts. */
    stored: (path: string) =>
      (existsSync(checkouts) ? readdirSync(checkouts) : [])
        .map((checkout) => join(checkouts, checkout, path))
        .filter((file) => existsSync(file)),
    cli: (args: string[], options: { env?: object; cwd?: string; input?: string } = {}) =>
      runCli(args, { cwd: repository, ...options, env: { ...env, ...options.env } }),

    /** Starts a command that waits. `said` resolves once its standard error matches. */
    startCli(...args: string[]) {
      const child = start(process.execPath, [BIN, ...args], { cwd: repository, env });
      let progress = "";
      child.stderr.setEncoding("utf8").on("data", (chunk) => {
        progress += chunk;
      });
      const done = Promise.all([text(child.stdout), once(child, "close")]).then(([stdout, [code]]) => ({
        stdout,
        code,
      }));
      async function said(pattern: RegExp) {
        while (!pattern.test(progress)) await once(child.stderr, "data");
        return progress.match(pattern)[0];
      }
      return { child, done, said };
    },

    async connect(agent: { env: object }, ...args: string[]) {
      const result = await machine.cli(["connect", ...args], { env: agent.env });
      if (result.code !== 0) throw new Error(result.stderr);
      return result;
    },

    /** Ends the connector for good, as a power cut would. Without its file, nothing starts it again. */
    cutConnector() {
      const [file] = machine.stored("connector.pid");
      const pid = Number(read(file));
      process.kill(pid, "SIGSTOP");
      rmSync(file);
      process.kill(pid, "SIGKILL");
    },

    addWorktree(branch: string) {
      git("worktree", "add", "-b", branch, join(folder, branch));
      return join(folder, branch);
    },

    async claude(options: Omit<ClaudeOptions, "home" | "cwd"> & { cwd?: string }) {
      agents.push(await startClaude({ cwd: repository, home, ...options }));
      return agents.at(-1);
    },

    /** Stands in for one session of Claude Code: it runs the installed command hooks, with no environment at all. */
    session(cwd = repository) {
      const session_id = randomUUID();
      return {
        id: session_id,
        /** Asks the write gate about a tool call. Resolves with its reason for refusing, or with null. */
        async refusal(tool_name: string, tool_input: object): Promise<string | null> {
          const gate = machine.gateHook();
          if (!gate) return null;
          const transcript_path = join(home, ".claude", "projects", "shop", `${session_id}.jsonl`);
          const body = JSON.stringify({
            session_id,
            cwd,
            transcript_path,
            hook_event_name: "PreToolUse",
            tool_name,
            tool_input,
          });
          const response = await fetch(gate.url, { method: "POST", body });
          if (!response.ok) return `HTTP ${response.status}`;
          return (await response.json()).hookSpecificOutput?.permissionDecisionReason ?? null;
        },
        fire(hook_event_name: string, fields: { tool_name?: string; [field: string]: unknown } = {}) {
          const runs = machine
            .settings()
            .hooks[hook_event_name].filter(({ matcher = "" }) => new RegExp(matcher).test(fields.tool_name))
            .flatMap(({ hooks }) => hooks)
            .filter(({ type }) => type === "command")
            .map(({ command, args }) => {
              const child = start(command, args, { cwd, env: { PATH: "" }, stdio: ["pipe", "pipe", "inherit"] });
              child.stdin.end(JSON.stringify({ session_id, cwd, hook_event_name, ...fields }));
              return { child, done: Promise.all([text(child.stdout), once(child, "close")]) };
            });
          // The first hook is the one that Claude Code waits for.
          const [{ child }] = runs;
          const reply = Promise.all(runs.map(({ done }) => done)).then(([[json]]) => JSON.parse(json || "null"));
          return { child, reply };
        },
      };
    },

    async remove() {
      await Promise.all(agents.map((agent) => agent.close()));
      for (const child of children) child.kill("SIGKILL");
      for (const path of machine.stored("setup.json"))
        await stopDaemon({ folder: dirname(path), setup: JSON.parse(read(path)) });
      // A hook or an Engineer that is just ending may still write there.
      await eventually(() => rmSync(folder, { recursive: true, force: true }));
    },
  };
  return machine;
}

export type Machine = ReturnType<typeof createMachine>;
