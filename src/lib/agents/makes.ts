// The makes of agent that have an adapter, and what the server and the pages must know of each.

interface Traits {
  name: string;
  /** The command that resumes a session, up to its id. */
  resume: string;
  /** Whether a message can reach a running session. */
  takesMessages: boolean;
}

export const MAKES = {
  claude: { name: "Claude Code", resume: "claude --resume ", takesMessages: true },
  codex: { name: "Codex", resume: "codex resume ", takesMessages: true },
  opencode: { name: "OpenCode", resume: "opencode --session ", takesMessages: true },
  gemini: { name: "Gemini CLI", resume: "gemini --resume ", takesMessages: false },
  copilot: { name: "Copilot CLI", resume: "copilot --resume=", takesMessages: false },
} satisfies Record<string, Traits>;

export type Make = keyof typeof MAKES;
export const MAKE_IDS = Object.keys(MAKES) as Make[];

/** Claude Code came first, so its events and sessions name no make. */
export const traitsOf = (make: Make = "claude"): Traits => MAKES[make];

/** From the name that an MCP client gives itself. Claude's other apps have no hooks. */
export const makeOfClient = (client: string) =>
  MAKE_IDS.find((make) => (make === "claude" ? client === MAKES.claude.name : client.toLowerCase().includes(make)));

export const isMake = (name: string): name is Make => Object.hasOwn(MAKES, name);
