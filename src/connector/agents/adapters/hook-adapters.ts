import type { Make } from "@/lib/agents/makes";
import type { HookInput } from "../hook/protocol";
import type { HookAdapter, Surroundings } from "./adapter";
import { claudeHooks } from "./claude/hooks";
import { codexHooks } from "./codex/hooks";
import { copilotHooks } from "./copilot/hooks";
import { geminiHooks } from "./gemini/hooks";
import { opencodeHooks } from "./opencode/hooks";

const HOOK_ADAPTERS: Record<Make, HookAdapter> = {
  claude: claudeHooks,
  codex: codexHooks,
  opencode: opencodeHooks,
  gemini: geminiHooks,
  copilot: copilotHooks,
};

export const hookAdapterOf = (make: Make = "claude") => HOOK_ADAPTERS[make];

/** An event as its client sent it. */
export interface ClientEvent extends Surroundings {
  make?: Make;
  event: unknown;
}

export const inputsOf = ({ make, event, ...around }: ClientEvent): HookInput[] =>
  hookAdapterOf(make)
    .read(event, around)
    .map((input) => ({ ...input, make, project_folder: around.projectFolder }));
