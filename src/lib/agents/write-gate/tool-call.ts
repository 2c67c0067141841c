import { onlyReads } from "./readers";
import { shellEffectsOf, type Words } from "./shell";

/** Claude Code's tools that change no file. A subagent's own calls reach the write gate one by one. */
const PASSING_TOOLS =
  `Read Glob Grep LSP WebFetch WebSearch ToolSearch Skill Agent Task ListAgents SendMessage ReportFindings
  AskUserQuestion EnterPlanMode ExitPlanMode TodoWrite TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop CronList
  ScheduleWakeup StructuredOutput ListMcpResourcesTool ReadMcpResourceTool mcp__countersign__(?!state_migrate$).+`.split(
    /\s+/,
  );

/** Matches every tool that the write gate must see, also those that do not exist yet. */
export const WRITE_GATE_TOOLS = `^(?!(${PASSING_TOOLS.join("|")})$)`;

/** Countersign's commands that neither run other programs, nor write source files, nor lift the write gate. */
const OWN_COMMANDS =
  /^(--help|--version|help|plan|gate (status|resume)|status|doctor|check|harness status|changes (propose|wait)|privacy check|state (validate|get|update)|interview (status|check)|task (?!assure|-)[\w-]+|issue)( |$)/;
const LIFTS_WRITE_GATE = /\bcountersign(\.js)?["']?\s+(gate\s+pause|disconnect)\b/;

export interface PathChecks {
  /** Whether a path, as the tool was given it, is a plan or hand-off file. */
  isPlanFile(path: string): boolean;
  /** Whether a script is this installation's own command line. */
  isOwnScript(path: string): boolean;
}

function isOwnCommand([program, ...args]: Words, { isOwnScript }: PathChecks): boolean {
  const [script, ...rest] = program === "node" ? args : [program, ...args];
  const isOwn = program === "countersign" || isOwnScript(script ?? "");
  const verbs = rest.slice(0, 2);
  return isOwn && !verbs.includes(null) && OWN_COMMANDS.test(verbs.join(" "));
}

function linePasses(line: string, pathChecks: PathChecks): boolean {
  const effects = shellEffectsOf(line);
  if (!effects) return false;
  const { commands, writtenFiles } = effects;
  // After a cd, a relative path could lead anywhere.
  const moves = commands.some(([program]) => program === "cd");
  return (
    commands.every((words) => onlyReads(words) || isOwnCommand(words, pathChecks)) &&
    writtenFiles.every((path) => (!moves || path.startsWith("/")) && pathChecks.isPlanFile(path))
  );
}

interface ToolCall {
  tool_name?: string;
  tool_input?: Record<string, unknown>;
}

const lineOf = ({ tool_name, tool_input }: ToolCall) =>
  tool_name === "Bash" && typeof tool_input?.command === "string" ? tool_input.command : null;

/** The file that an editing tool would change. */
export function editedFileOf({ tool_name = "", tool_input }: ToolCall): string | null {
  const path = tool_name === "NotebookEdit" ? tool_input?.notebook_path : tool_input?.file_path;
  return /^(Write|Edit|MultiEdit|NotebookEdit)$/.test(tool_name) && typeof path === "string" ? path : null;
}

/** Whether a call is allowed while the write gate blocks writes. */
export function passesWriteGate(call: ToolCall, pathChecks: PathChecks): boolean {
  const [file, line] = [editedFileOf(call), lineOf(call)];
  if (file !== null) return pathChecks.isPlanFile(file);
  if (line !== null) return linePasses(line, pathChecks);
  return !new RegExp(WRITE_GATE_TOOLS).test(call.tool_name ?? "");
}

/** Even an agent that may write is refused this, since it would unblock every other agent too. */
export const liftsWriteGate = (call: ToolCall, pathChecks: PathChecks) =>
  LIFTS_WRITE_GATE.test(lineOf(call) ?? "") && !passesWriteGate(call, pathChecks);

/** By path from the top of a worktree. Instructions for agents are not plans, wherever they lie. */
export const isPlanPath = (path: string) =>
  /^((plan|handoff)\.md|((docs|\.claude)\/)?(plans|handoffs)\/[^/]+\.md|\.ai\/vcm\/(handoffs|gate-reviews)\/[^.]+\.(md|json))$/i.test(
    path,
  ) && !/(^|\/)(claude(\.local)?|agents)\.md$/i.test(path);
