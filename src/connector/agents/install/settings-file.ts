import { homedir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readIfPresent } from "@/connector/platform/files";
import { type HookGroup, type HookHandler, readSettings } from "@/lib/agents/settings/claude-settings";
import { appendIn } from "@/lib/agents/settings/json-edit";
import { type Editor, jsonOf } from "./json-file";
import { LOCAL_SETTINGS } from "./marks";

export const SHARED_SETTINGS = ".claude/settings.json";

/** Past the longest wait limit. The hook reports an expiry itself, so the agent's own limit is only a backstop. */
export const WAIT_SECONDS = 15 * 24 * 60 * 60;

export type Hooks = Record<string, HookGroup[]>;
export type Owns = (handler: HookHandler) => boolean;

export const settingsAt = (path: string) => ({ path, ...readSettings(readIfPresent(path) ?? "") });

export const describeFault = ({ path, fault }: { path: string; fault?: string }) =>
  `${path} has an invalid entry, which can make Claude Code skip the file and every hook in it: ${fault}`;

export function requireValidSettings(path: string) {
  const reading = settingsAt(path);
  if (reading.fault) throw new Error(describeFault(reading));
}

export const userSettingsFile = () =>
  join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "settings.json");

/** The settings files that apply in a folder, highest precedence first. */
export const settingsLayers = (folder: string) =>
  [join(folder, LOCAL_SETTINGS), join(folder, SHARED_SETTINGS), userSettingsFile()].map(settingsAt);

// Uninstalling must work even if the file has become invalid.
const listed = <Item>(items: Item[] | undefined) => (Array.isArray(items) ? items : []);

/** Makes `wanted` the only hooks that `owns` accepts, and leaves all others as they are. */
export function withHooks(text: string, { remove }: Editor, owns: Owns, wanted: Hooks): string {
  const present: Hooks = jsonOf(text).hooks ?? {};
  let edited = text;
  for (const event of new Set([...Object.keys(wanted), ...Object.keys(present)])) {
    const groups = listed(present[event]);
    const ours = groups.filter((group) => listed(group?.hooks).some(owns));
    if (isDeepStrictEqual(ours, wanted[event] ?? [])) continue;
    for (const group of wanted[event] ?? []) edited = appendIn(edited, ["hooks", event], group);
    for (const group of ours.reverse()) {
      const path = ["hooks", event, groups.indexOf(group)];
      const places = group.hooks.flatMap((handler, index) => (owns(handler) ? [[...path, "hooks", index]] : []));
      for (const place of places.length === group.hooks.length ? [path] : places.reverse())
        edited = remove(edited, place);
    }
  }
  return edited;
}
