import type { StoredEvent } from "../events/chain";

/** What an event is about. `path` is its page, if it has one. */
export interface Subject {
  id: string;
  label: string;
  path: string | null;
}

/** An event exactly as it was hashed, and the words for it. */
export interface AuditEntry extends StoredEvent {
  person: string;
  /** The name of the token, if the person's agent acted. */
  agent: string | null;
  before: string;
  subject: Subject | null;
  after: string;
  /** The reason that was given, as for a paused gate or a blocked task. */
  reason: string | null;
}

export const whoDid = ({ person, actor }: AuditEntry) => (actor.kind === "agent" ? `${person}'s agent` : person);

export const summaryOf = (entry: AuditEntry) =>
  [
    whoDid(entry),
    entry.before,
    entry.subject && `“${entry.subject.label}”`,
    entry.after,
    entry.reason && `(reason: ${entry.reason})`,
  ]
    .filter(Boolean)
    .join(" ");
