// A developer's machine in a scratch folder: a home, a git repository, and agents that work in it.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { isRunning } from "../../src/connector/platform/process";
import { type ClaudeOptions, runPrint, startClaude } from "./claude";
import { eventually } from "./eventually";
import { homeVariables } from "./home";
import { BIN, runCli, scratchFolder } from "./server";
import { startTerminal } from "./terminal";

// Newer releases of git leave their upkeep running in the background after a commit.
const GIT_SETTINGS = ["user.name=Owner", "user.email=owner@example.com", "maintenance.auto=false"];

const LOCAL_SETTINGS = ".claude/settings.local.json";
const CONFIG_FOLDERS = { darwin: "Library/Preferences/countersign", win32: "AppData/Roaming/countersign/Config" };

type Fields = { tool_name?: string; [field: string]: unknown };

/** The fields of a hook event in which Claude Code presents this plan. */
export const planCall = (plan: string) => ({ tool_name: "ExitPlanMode", tool_input: { plan } });

export function createMachine() {
  const folder = realpathSync(scratchFolder());
  const home = join(folder, "home");
  // The space and the quote would trip any hook that went through a shell.
  const repository = join(folder, "the team's shop");
  const env = { PATH: process.env.PATH, ...homeVariables(home), CLAUDE_CONFIG_DIR: join(home, ".claude") };
  const config = join(home, CONFIG_FOLDERS[process.platform] ?? ".config/countersign");
  const checkouts = join(config, "checkouts");
  const pidFile = join(config, "connector.pid");
  const agents: { close(): Promise<void> }[] = [];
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

  const readJson = (path: string) =>
    existsSync(resolve(repository, path)) ? JSON.parse(read(path).trim() || "{}") : {};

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
    settings: () => JSON.parse(read(LOCAL_SETTINGS)),
    config,
    env,
    /** The hooks that Claude Code would load in the repository: the plugin's, then the repository's own. */
    hooks(event: string) {
      const { enabledPlugins, extraKnownMarketplaces } = readJson(join(home, ".claude/settings.json"));
      const marketplace = enabledPlugins?.["countersign@countersign"] && extraKnownMarketplaces.countersign.source.path;
      const files = [...(marketplace ? [join(marketplace, "plugin/hooks/hooks.json")] : []), LOCAL_SETTINGS];
      return files.flatMap((file) => readJson(file).hooks?.[event] ?? []);
    },
    /** Whether tool calls on this machine pass through the write gate. */
    isGated: () => machine.stored("gated").length > 0,
    /** A file that is still being written reads as 0, which would signal the tests themselves. */
    connectorPid() {
      const pid = Number(read(pidFile));
      if (!(pid > 0)) throw new Error("The connector has not written its id.");
      return pid;
    },
    /** The files at this path in the folders that Countersign keeps for the machine's checkouts. */
    stored: (path: string) =>
      (existsSync(checkouts) ? readdirSync(checkouts) : [])
        .map((checkout) => join(checkouts, checkout, path))
        .filter((file) => existsSync(file)),
    /** How many messages the machine's agents have taken from their mailboxes. */
    takenLetters: () =>
      readdirSync(join(machine.config, "mailboxes"), { recursive: true }).filter((name) => name.endsWith(".progress"))
        .length,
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
      const pid = machine.connectorPid();
      process.kill(pid, "SIGSTOP");
      rmSync(pidFile, { force: true });
      process.kill(pid, "SIGKILL");
    },

    async stopConnector() {
      if (!existsSync(pidFile)) return;
      const pid = Number(read(pidFile));
      rmSync(pidFile);
      if (pid > 0 && isRunning(pid)) process.kill(pid);
    },

    /** Another repository, beside the first unless a path is given. */
    addRepository(name: string) {
      const path = resolve(folder, name);
      write(join(path, "README.md"), `# ${name}\n`);
      for (const args of [
        ["init", "--initial-branch=main"],
        ["add", "."],
        ["commit", "-m", `Start ${name}`],
      ])
        git("-C", path, ...args);
      return path;
    },

    addWorktree(branch: string) {
      git("worktree", "add", "-b", branch, join(folder, branch));
      return join(folder, branch);
    },

    closeLater<Agent extends (typeof agents)[number]>(agent: Agent) {
      agents.push(agent);
      return agent;
    },

    async claude(options: Omit<ClaudeOptions, "home" | "cwd"> & { cwd?: string }) {
      const claude = await startClaude({ cwd: repository, home, ...options });
      agents.push(claude);
      return claude;
    },

    print: (prompt: string, script: ClaudeOptions["script"]) => runPrint(prompt, { cwd: repository, home, script }),

    async terminal(options: Omit<ClaudeOptions, "home" | "cwd">) {
      const terminal = await startTerminal({ cwd: repository, home, ...options });
      agents.push(terminal);
      return terminal;
    },

    /** Stands in for one session of Claude Code: it runs the installed command hooks, with no PATH. */
    session(cwd = repository, more = {}) {
      const session_id = randomUUID();
      const transcript_path = join(home, ".claude", "projects", "shop", `${session_id}.jsonl`);
      function run(hook_event_name: string, fields: Fields, isWanted: (args: string[]) => boolean) {
        return machine
          .hooks(hook_event_name)
          .filter(({ matcher = "" }) => new RegExp(matcher).test(fields.tool_name))
          .flatMap(({ hooks }) => hooks)
          .filter(({ args }) => args && isWanted(args))
          .map(({ command, args }) => {
            const variables = { ...env, PATH: "", CLAUDE_PROJECT_DIR: cwd, ...more };
            const child = start(command, args, { cwd, env: variables, stdio: ["pipe", "pipe", "inherit"] });
            child.stdin.on("error", () => {}).end(JSON.stringify({ session_id, cwd, hook_event_name, ...fields }));
            return { child, done: Promise.all([text(child.stdout), once(child, "close")]) };
          });
      }
      const isToolHook = (args: string[]) => args.some((arg) => arg.endsWith("tool-hook.js"));
      return {
        id: session_id,
        /** Asks the write gate about a tool call. Resolves with its reason for refusing, or with null. */
        async refusal(tool_name: string, tool_input: object): Promise<string | null> {
          const runs = run("PreToolUse", { transcript_path, tool_name, tool_input }, isToolHook);
          const reasons = (await Promise.all(runs.map(({ done }) => done))).map(([json, [code]]) =>
            code === 0 ? JSON.parse(json || "{}").hookSpecificOutput?.permissionDecisionReason : `Exit code ${code}`,
          );
          return reasons.find(Boolean) ?? null;
        },
        fire(hook_event_name: string, fields: Fields = {}) {
          const runs = run(hook_event_name, fields, (args) => !isToolHook(args));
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
      await machine.stopConnector();
      // A hook or an Engineer that is just ending may still write there.
      await eventually(() => rmSync(folder, { recursive: true, force: true }));
    },
  };
  return machine;
}

export type Machine = ReturnType<typeof createMachine>;
