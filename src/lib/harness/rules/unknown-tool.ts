import { listOfField } from "@/lib/agents/frontmatter";
import { fileRule, lineOfField, quoted } from "./rule";

/** Claude Code's tools, with the former names that files still carry. */
const TOOLS = `Agent AskUserQuestion Bash BashOutput CronCreate CronDelete CronList Edit EnterPlanMode EnterWorktree
  ExitPlanMode ExitWorktree Glob Grep KillBash KillShell ListAgents ListMcpResourcesTool LS LSP Monitor MultiEdit NotebookEdit
  NotebookRead PowerShell PushNotification Read ReadMcpResourceTool RemoteTrigger ScheduleWakeup SendMessage Skill
  SlashCommand Task TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TeamCreate TeamDelete TodoRead TodoWrite
  ToolSearch WebFetch WebSearch Workflow Write *`.split(/\s+/);
const BY_LOWER_CASE = new Map(TOOLS.map((tool) => [tool.toLowerCase(), tool]));

export const unknownToolRule = fileRule("unknown-tool", ["agent", "skill", "command"], function* (file) {
  for (const key of file.kind === "agent" ? ["tools", "disallowedTools"] : ["allowed-tools"]) {
    const names = (listOfField(file.frontmatter.fields.get(key)) ?? []).map((tool) => tool.replace(/\(.*/s, ""));
    const unknown = [...new Set(names)].filter((name) => !TOOLS.includes(name) && !name.startsWith("mcp__"));
    if (unknown.length === 0) continue;
    const meant = unknown.flatMap((name) => BY_LOWER_CASE.get(name.toLowerCase()) ?? []);
    yield {
      severity: "warning",
      line: lineOfField(file, key),
      message: `Claude Code has no tool called ${unknown.slice(0, 5).map(quoted).join(" or ")}, and ignores the entry.`,
      remedy: meant[0]
        ? `Names are case-sensitive: write ${meant.join(", ")}.`
        : "Use a built-in tool's name, or `mcp__server__tool` for an MCP server's.",
    };
  }
});
