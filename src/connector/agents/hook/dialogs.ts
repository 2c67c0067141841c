// A hook that waits behind a Claude Code dialog is not told when the user answers in the terminal. So it records the
// dialog, and the session's next hook reports that review as answered.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { storedIn, writeStored } from "@/connector/platform/files";
import type { Call } from "./call";

export interface Dialog {
  file: string;
  reviewId: string;
  sessionId: string;
  agentId?: string;
  tool?: string;
  openedAt: number;
}

const folderOf = ({ config }: Pick<Call, "config">) => join(config.folder, "dialogs");

export function recordDialog(call: Call, reviewId: string): Dialog {
  const { session_id: sessionId, agent_id: agentId, tool_name: tool } = call.input;
  const file = join(folderOf(call), `${reviewId}-${process.pid}.json`);
  const dialog = { file, reviewId, sessionId, agentId, tool, openedAt: call.at };
  writeStored(file, dialog);
  return dialog;
}

export const forgetDialog = ({ file }: Dialog) => rmSync(file, { force: true });

/** This session's dialogs that opened before this hook started. Background hooks can run out of order. */
export function earlierDialogs(call: Pick<Call, "config" | "at"> & { input: { session_id: string } }): Dialog[] {
  return storedIn<Dialog>(folderOf(call))
    .map(({ value }) => value)
    .filter(({ sessionId, openedAt }) => sessionId === call.input.session_id && openedAt < call.at);
}
