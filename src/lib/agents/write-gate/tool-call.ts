import { agentPasses, type FindDefinitions, type Judge, type Shell, skillPasses } from "./definitions";
import { powerShellProgramsOf } from "./powershell";
import { onlyReads } from "./readers";
import { shellEffectsOf, type Words } from "./shell";

/** Claude Code's tools that change no file, whatever they are given. */
const PASSING_TOOLS = `Read Glob Grep LSP WebFetch WebSearch ToolSearch ListAgents SendMessage SubagentHandback
  ReportFindings AskUserQuestion SendUserMessage PushNotification ReadNotifications EnterPlanMode ExitPlanMode ProposeGoal
  TodoWrite TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop CronList CronDelete ScheduleWakeup StructuredOutput
  ListMcpResourcesTool ReadMcpResourceTool ReadMcpResourceDirTool RefreshMcpTools WaitForMcpServers
  mcp__countersign__(?!state_migrate$).+`.split(/\s+/);

/** Matches every tool that the write gate must see, also those that do not exist yet. */
export const WRITE_GATE_TOOLS = `^(?!(${PASSING_TOOLS.join("|")})$)`;

/** Countersign's commands that neither run other programs, nor write source files, nor lift the write gate. */
const OWN_COMMANDS =
  /^(--help|--version|help|plan|reply|gate (status|resume)|status|doctor|check|harness status|changes (propose|wait)|privacy check|state (validate|get|update)|interview (status|check)|task (?!assure|-)[\w-]+|issue)( |$)/;
const LIFTS_WRITE_GATE = /\bcountersign(\.(js|cmd|ps1))?["']?\s+(gate\s+pause|disconnect|resume)\b/;

export interface PathChecks {
  /** Whether a path, as the tool was given it, is a plan or hand-off file. */
  isPlanFile(path: string): boolean;
  /** Whether it is one of the notes that Claude or a subagent keeps for itself. */
  isMemoryFile(path: string): boolean;
  /** Whether a script is this installation's own command line. */
  isOwnScript(path: string): boolean;
  /** Whether the session would be held in the worktree at this path too, or else in the main worktree. */
  staysHeldAt(path?: string): boolean;
  /** The same for a worktree that Claude Code would make. */
  staysHeldInNew(name?: string): boolean;
  definitionsOf: FindDefinitions;
}

function isOwnCommand([program, ...args]: Words, { isOwnScript }: PathChecks): boolean {
  const [script, ...rest] = program === "node" ? args : [program, ...args];
  const isOwn = program === "countersign" || isOwnScript(script ?? "");
  const verbs = rest.slice(0, 2);
  return isOwn && !verbs.includes(null) && OWN_COMMANDS.test(verbs.join(" "));
}

const commandPasses = (words: Words, pathChecks: PathChecks) => onlyReads(words) || isOwnCommand(words, pathChecks);
const mayWrite = (path: string, pathChecks: PathChecks) => pathChecks.isPlanFile(path) || pathChecks.isMemoryFile(path);

function linePasses(line: string, shell: Shell, pathChecks: PathChecks): boolean {
  if (shell === "powershell")
    return powerShellProgramsOf(line)?.every((words) => commandPasses(words, pathChecks)) ?? false;
  const effects = shellEffectsOf(line);
  if (!effects) return false;
  const { commands, writtenFiles } = effects;
  // After a cd, a relative path could lead anywhere.
  const moves = commands.some(([program]) => program === "cd");
  return (
    commands.every((words) => commandPasses(words, pathChecks)) &&
    writtenFiles.every((path) => (!moves || path.startsWith("/")) && mayWrite(path, pathChecks))
  );
}

/** A tool call, or else a slash command that is about to be expanded. */
interface ToolCall {
  tool_name?: string;
  tool_input?: Record<string, unknown>;
  command_name?: string;
  command_args?: string;
  command_source?: string;
}

const textOf = (value: unknown) => (typeof value === "string" ? value : undefined);

const lineOf = ({ tool_name = "", tool_input }: ToolCall) =>
  /^(Bash|PowerShell|Monitor)$/.test(tool_name) ? (textOf(tool_input?.command) ?? null) : null;

const judgeOf = (pathChecks: PathChecks): Judge => ({
  definitionsOf: pathChecks.definitionsOf,
  linePasses: (line, shell) => linePasses(line, shell, pathChecks),
  mayIsolate: () => pathChecks.staysHeldInNew(),
});

/** For the tools that edit no file and run no command themselves. */
function inputPasses({ tool_name = "", tool_input: input = {} }: ToolCall, pathChecks: PathChecks): boolean {
  switch (tool_name) {
    case "Skill":
      return skillPasses(textOf(input.skill) ?? "", textOf(input.args) ?? "", judgeOf(pathChecks));
    case "Agent":
    case "Task":
      return agentPasses(textOf(input.subagent_type) ?? "general-purpose", input.isolation, judgeOf(pathChecks));
    case "EnterWorktree":
      return input.path ? pathChecks.staysHeldAt(`${input.path}`) : pathChecks.staysHeldInNew(textOf(input.name));
    case "ExitWorktree":
      return !input.discard_changes && pathChecks.staysHeldAt();
    case "Monitor":
      return input.ws !== undefined;
    case "CronCreate":
      return !input.durable;
    case "RemoteTrigger":
      return /^(list|get|list_runs|get_run_log)$/.test(`${input.action}`);
    case "Artifact":
      return /^(list|list_types|list_assets|status)$/.test(`${input.action}`);
    case "Projects":
      return /^project_(info|read|search|memory_list|memory_read)$/.test(`${input.method}`);
    default:
      return !new RegExp(WRITE_GATE_TOOLS).test(tool_name);
  }
}

/** The file that an editing tool would change. */
export function editedFileOf({ tool_name = "", tool_input }: ToolCall): string | null {
  const path = tool_name === "NotebookEdit" ? tool_input?.notebook_path : tool_input?.file_path;
  return /^(Write|Edit|MultiEdit|NotebookEdit)$/.test(tool_name) && typeof path === "string" ? path : null;
}

/** Whether a call is allowed while the write gate blocks writes. */
export function passesWriteGate(call: ToolCall, pathChecks: PathChecks): boolean {
  const [file, line] = [editedFileOf(call), lineOf(call)];
  if (file !== null) return mayWrite(file, pathChecks);
  if (line !== null) return linePasses(line, call.tool_name === "PowerShell" ? "powershell" : "bash", pathChecks);
  const { command_name, command_args = "", command_source = "" } = call;
  if (command_name === undefined) return inputPasses(call, pathChecks);
  return /^(builtin|bundled|mcp)$/.test(command_source) || skillPasses(command_name, command_args, judgeOf(pathChecks));
}

/** Even an agent that may write is refused this, since it would unblock every other agent too. */
export const liftsWriteGate = (call: ToolCall, pathChecks: PathChecks) =>
  LIFTS_WRITE_GATE.test(lineOf(call) ?? "") && !passesWriteGate(call, pathChecks);
