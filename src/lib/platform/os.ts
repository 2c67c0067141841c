// What differs between Linux, macOS and Windows. No other file in src asks which of them it runs on.
// Each function takes the platform last, so that a test can stand in for another.
import { digestOfText } from "./digest";

export type Platform = NodeJS.Platform;

const PLATFORM = process.platform;

export const isWindows = (platform = PLATFORM) => platform === "win32";
export const IS_WINDOWS = isWindows();

/** Windows cannot open a folder, and needs no sync of one. */
export const canSyncFolders = (platform = PLATFORM) => !isWindows(platform);

export const hasExecutableBit = (platform = PLATFORM) => !isWindows(platform);

/** Whether one signal can end a process and all that it started. */
export const hasProcessGroups = (platform = PLATFORM) => !isWindows(platform);

/** Whether /bin/sh can be counted on. */
export const hasPosixShell = (platform = PLATFORM) => !isWindows(platform);

/** The default configuration folder, as /bin/sh spells it for any user. */
export const configFolderInShell = (platform = PLATFORM) =>
  // biome-ignore lint/suspicious/noTemplateCurlyInString: The shell expands it.
  `${platform === "darwin" ? "$HOME/Library/Preferences" : "${XDG_CONFIG_HOME:-$HOME/.config}"}/countersign`;

/** The pipe that stands in for a Unix socket in this folder, or null where there are Unix sockets. */
export const namedPipeFor = (folder: string, platform = PLATFORM): string | null =>
  isWindows(platform) ? `\\\\.\\pipe\\countersign-${digestOfText(folder.toLowerCase())}` : null;

/** Where Claude Code reads managed-settings.json and managed-settings.d. */
export function managedSettingsFolder(platform = PLATFORM): string {
  if (isWindows(platform)) return "C:\\Program Files\\ClaudeCode";
  return platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";
}

/** Where an administrator keeps Gemini CLI's settings, on the systems where it has hooks. */
export const geminiSystemFolder = (platform = PLATFORM) =>
  platform === "darwin" ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli";

/** The names that a command's file may have in a folder on the PATH, best first. */
export const programFileNames = (command: string, platform = PLATFORM) =>
  isWindows(platform) ? [`${command}.exe`, `${command}.cmd`] : [command];

/** Whether an absolute path is the folder or lies in it. Windows ignores letter case, and takes either slash. */
export function isWithin(folder: string, path: string, platform = PLATFORM): boolean {
  const comparable = (text: string) =>
    (isWindows(platform) ? text.toLowerCase().replaceAll("\\", "/") : text).replace(/\/?$/, "/");
  return comparable(path).startsWith(comparable(folder));
}
