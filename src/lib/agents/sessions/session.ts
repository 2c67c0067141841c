import type { ContentRef } from "@/lib/platform/events/decider";
import type { Target } from "@/lib/repositories/target";
import { type Make, traitsOf } from "../makes";
import type { Stop, StopView } from "../stops/stop";

export const SESSION_STATUSES = ["created", "active", "paused", "completed", "failed"] as const;
type SessionStatus = (typeof SESSION_STATUSES)[number];

/** What the server and the browser both know of an agent's session. */
interface SessionInfo {
  id: string;
  /** The member whose agent it is. */
  ownerId: string;
  status: SessionStatus;
  /** The review that it is paused for. */
  reviewId: string | null;
  /** Set if that review is a private one. */
  waitsInPrivate?: true;
  /** Set if its last turn ended with a question. */
  asks?: true;
  /** Why it failed. */
  failure: "error" | "vanished" | null;
  /** Set if its process ended after an error. */
  exitedAfterError?: true;
  /** The tasks that it has worked on, the present one last. */
  taskIds: string[];
  createdAt: string;
  lastSeenAt: string;
}

export interface SessionDetails {
  /** The agent that it was started as, such as "coder". */
  role: string | null;
  target: Target | null;
  /** The program's name, if it is known only through MCP, which does not tell when a turn begins or ends. */
  client?: string;
  /** Set if it has hooks, and is not Claude Code. */
  make?: Make;
  /** Whether its checkout sends prompts and answers. Unset if its machine takes no messages and no stops. */
  shares?: boolean;
}

export interface Session extends SessionInfo {
  /** When it last took a prompt, was seen working or ended a turn. Closing its terminal is not work. */
  workedAt?: string;
  /** When the hook of its latest report started, in milliseconds on the agent's machine. */
  machineTime?: number;
  detailsRef: ContentRef;
  stops: Stop[];
  /** The latest stops that were lifted. A task's hold does not come back to a session that its owner has resumed. */
  liftedIds: string[];
}

export interface SessionView extends SessionInfo, SessionDetails {
  projectId: string;
  position: number;
  stops: StopView[];
}

const MINUTE = 60_000;

/** A busy session adds an event this often at most, however many tools it calls. */
export const HEARTBEAT_INTERVAL_MS = 2 * MINUTE;
const SILENT_AFTER_MS = 10 * MINUTE;
const HIDDEN_AFTER_MS = 12 * 60 * MINUTE;

export const hasEnded = ({ status }: SessionInfo) => status === "completed" || status === "failed";

/** After an error, the agent is usually still running, and takes another prompt. */
export const hasExited = ({ status, failure, exitedAfterError }: SessionInfo) =>
  status === "completed" || failure === "vanished" || exitedAfterError === true;

/** Whether its machine takes stops for it. */
export const isReachable = ({ shares }: SessionDetails) => shares !== undefined;

export const takesMessages = (details: SessionDetails) => isReachable(details) && traitsOf(details.make).takesMessages;

/** Such as "coder" or "Codex". */
export const kindOfAgent = ({ role, client, make }: SessionDetails) =>
  role ?? client ?? (make ? traitsOf(make).name : "agent");

export type Activity =
  | "started"
  | "working"
  | "silent"
  | "quiet"
  | "waiting"
  | "asking"
  | "idle"
  | "stopping"
  | "stopped"
  | "held"
  | "completed"
  | "failed";

/** A machine that sleeps or loses its network reports nothing, so silence is judged when the session is looked at. */
export function activityOf(session: SessionInfo & Partial<SessionView>, now: number): Activity {
  const { status, reviewId, lastSeenAt, client, asks, stops = [] } = session;
  if (stops.length > 0 && !hasExited(session)) {
    if (!stops.some(({ receivedAt }) => receivedAt)) return "stopping";
    return stops.every(({ isHold }) => isHold) ? "held" : "stopped";
  }
  if (status === "active" && now - Date.parse(lastSeenAt) <= SILENT_AFTER_MS) return "working";
  if (status === "active") return client ? "quiet" : "silent";
  if (status === "paused") return reviewId ? "waiting" : asks ? "asking" : "idle";
  return status === "created" ? "started" : status;
}

/** Whether it belongs in a view of what is going on now. */
export function isPresent(session: SessionInfo & SessionDetails & Partial<SessionView>, now: number) {
  const waitsForOwner = session.asks || Boolean(session.stops?.length);
  if (waitsForOwner && !hasExited(session)) return true;
  // An HTTP client may exit without notice, and no connector watches it.
  const isUnwatched = session.client && !session.target && !session.reviewId;
  const limit = isUnwatched ? SILENT_AFTER_MS : HIDDEN_AFTER_MS;
  return session.status !== "completed" && now - Date.parse(session.lastSeenAt) < limit;
}

/** From what an MCP client says of itself. */
export const clientNameOf = (info?: { name: string; title?: string }) =>
  (info?.title || info?.name || "MCP client").slice(0, 60);
