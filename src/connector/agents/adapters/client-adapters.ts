import type { Make } from "@/lib/agents/makes";
import type { ClientAdapter } from "./adapter";
import { claudeClient } from "./claude/client";
import { codexClient } from "./codex/client";
import { copilotClient } from "./copilot/client";
import { geminiClient } from "./gemini/client";
import { opencodeClient } from "./opencode/client";

export const CLIENT_ADAPTERS: Record<Make, ClientAdapter> = {
  claude: claudeClient,
  codex: codexClient,
  opencode: opencodeClient,
  gemini: geminiClient,
  copilot: copilotClient,
};
