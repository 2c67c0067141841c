import { matcherOf } from "@/lib/platform/paths/glob";
import { steersAgents } from "./paths";
import type { HarnessFile } from "./report";

/** What agents read besides the harness that is scanned. Case is ignored, as it is on macOS and Windows. */
const isReadByAgents = matcherOf([
  "{CLAUDE,CLAUDE.local,AGENTS,AGENTS.override,GEMINI}.md",
  "**/.claude/{agents,skills,commands,rules,hooks,output-styles,settings.json,settings.local.json}",
  "{.mcp.json,.codex,.agents,.gemini,.opencode,opencode.json,opencode.jsonc,.cursor,.cursorrules,.windsurf,.windsurfrules,.clinerules}",
  "**/.github/{copilot-instructions.md,instructions,prompts,agents,hooks,skills,copilot,mcp.json,lsp.json,extensions}",
]);

/** For a committed change. A personal file steers everybody once it is committed, and a link can stand for a folder. */
export const changesSteering = (path: string) =>
  steersAgents(path) || isReadByAgents(path) || /(?:^|\/)\.claude$/i.test(path);

/** For a scanned file. An imported file that is not prose, such as package.json, only describes the code. */
export const isReachedByAgents = ({ path, aliases, kind }: HarnessFile) =>
  aliases.some(changesSteering) || (kind === "import" && /\.(?:md|mdx|mdc|txt)$/i.test(path));
