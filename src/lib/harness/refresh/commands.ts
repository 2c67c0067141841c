import { shellQuote } from "@/lib/platform/text/shell-quote";
import type { Loaded } from "./decider";

const quoted = (word: string) => (/^[\w./][\w./-]*$/.test(word) ? word : shellQuote(word));

/** What to type in a POSIX shell, after leaving the session. */
export function commandsFor(worktree: string, { sessionId, role }: Pick<Loaded, "sessionId" | "role">) {
  const restart = `cd ${quoted(worktree)} && claude${role ? ` --agent ${quoted(role)}` : ""}`;
  return { restart, resume: `${restart} --resume ${quoted(sessionId)}` };
}
