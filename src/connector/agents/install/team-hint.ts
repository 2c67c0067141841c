import { join } from "node:path";
import { editJsonFile } from "./json-file";
import { CONNECTED_VARIABLE } from "./marks";
import { type Hooks, type Owns, requireValidSettings, SHARED_SETTINGS, settingsAt, withHooks } from "./settings-file";
import type { InstallStep, PartialConfig } from "./step";

// It runs on machines without Countersign, so it is self-contained. A SessionStart hook cannot block, even if it fails.
const HINT = `process.env.${CONNECTED_VARIABLE} || console.log(JSON.stringify({ systemMessage: 'This team reviews plans in Countersign. To join, run: countersign connect ' + process.argv[1] }))`;

const isHint: Owns = (handler) => Array.isArray(handler?.args) && handler.args.includes(HINT);

/** The server that a teammate's committed hook names. */
export function hintedUrl(worktree: string): string | undefined {
  const { settings } = settingsAt(join(worktree, SHARED_SETTINGS));
  const hint = settings?.hooks?.SessionStart?.flatMap(({ hooks }) => hooks).find(isHint);
  return hint?.type === "command" ? hint.args?.at(-1) : undefined;
}

function setHint({ folder, setup: { hintedWorktree } }: PartialConfig, hooks: Hooks) {
  if (!hintedWorktree) return;
  editJsonFile(folder, join(hintedWorktree, SHARED_SETTINGS), (text, editor) => withHooks(text, editor, isHint, hooks));
}

export const teamHint: InstallStep = {
  check({ setup }) {
    if (setup.hintedWorktree) requireValidSettings(join(setup.hintedWorktree, SHARED_SETTINGS));
  },

  install(config) {
    const hint = { type: "command" as const, command: "node", args: ["-e", HINT, config.connection.url] };
    setHint(config, { SessionStart: [{ hooks: [hint] }] });
    return config.setup.hintedWorktree ? [`Commit ${SHARED_SETTINGS}: it tells teammates how to join.`] : [];
  },

  uninstall: (config) => setHint(config, {}),
};
