// Each session's Claude Code watches one file. Writing a notice there runs a hook that wakes the session, busy or
// idle, so nothing waits or runs for as long as there is no notice.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Answer, Call } from "@/connector/agents/hook/call";
import { NO_OPINION, type Reply } from "@/connector/agents/hook/protocol";
import { readIfPresent } from "@/connector/platform/files";
import type { Site } from "@/connector/repositories/setup";
import { revisionNoticedIn } from "@/lib/harness/refresh/notice";
import { keepFact, sendKeptFacts } from "./outbox";

export const inboxOf = ({ folder }: Site, sessionId: string) =>
  join(folder, "notices", sessionId.replace(/[^\w-]/g, "_"));

/** At a session's start, and again when it changes its folder, since Claude Code then forgets what it watches. */
export function watchInbox({ site, input }: Call): Reply {
  const file = inboxOf(site, input.session_id);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // A notice for an earlier process is void.
  writeFileSync(file, "", { flag: input.hook_event_name === "SessionStart" ? "w" : "a" });
  return { hookSpecificOutput: { hookEventName: input.hook_event_name, watchPaths: [file] } };
}

export function takeNotice({ site, input }: Call): string {
  const file = inboxOf(site, input.session_id);
  const notice = readIfPresent(file) ?? "";
  if (notice) writeFileSync(file, "");
  return notice;
}

export function onFileChanged(call: Call): Answer {
  const wake = takeNotice(call);
  return wake ? { wake } : NO_OPINION;
}

/** `text` is what the model is being given. Claude Code hands a hook's wake-up back as a prompt, which is the receipt. */
export async function confirmNoticeIn({ site, input }: Call, text: string) {
  const revision = revisionNoticedIn(text);
  if (!revision) return;
  keepFact(site, { delivered: { sessionId: input.session_id, revision } });
  await sendKeptFacts(site);
}
