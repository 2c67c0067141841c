// What a checkout sends besides reviews, and how `connect` asks about it.
import { mayAsk, offer } from "./ask";
import { inform } from "./output";

export interface SharingOptions {
  yes?: boolean;
  private?: boolean;
  share?: boolean;
}

const SHARED = `  - your prompts and each turn's last message, which only you can read, until a week after the session ends
  - the prompt that led to a plan, and the questions that you answered on the way, for the project
  - each task's diff, with the text of the files that it changes, for the project
  - a tracked file that a plan names, when a member of the project opens it; the server does not keep it
  - the names of the files that a session changes, and the commands still running after a stop, for the project
Credentials are masked on this machine. Nothing that git ignores is sent, and untracked files go by name only.`;

export async function chooseSharing({ shares, isNew }: { shares?: boolean; isNew: boolean }, options: SharingOptions) {
  if (options.private || options.share) return !options.private;
  if (shares !== undefined) return shares;
  if (!mayAsk(options)) return (options.yes && isNew) || undefined;
  inform(
    `\nSo that you can see your agents' work and answer them from any device, this repository can send the server:\n${SHARED}`,
  );
  return offer("Share these?", options);
}

export function describeSharing(shares: boolean | undefined, options: SharingOptions) {
  if (!shares)
    return "This repository is private: its code, and its agents' prompts and messages, stay here. Its harness files, such as CLAUDE.md, are still sent. To share the rest: countersign connect --share";
  const undo = "To keep them here: countersign connect --private";
  return mayAsk(options) && !options.share
    ? `This repository shares its tasks' diffs, the files that its plans name, and its agents' prompts and messages. ${undo}`
    : `This repository sends the server:\n${SHARED}\n${undo}`;
}
