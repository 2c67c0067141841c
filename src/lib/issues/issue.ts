// A draft's state apart from its review: privacy checks, findings that people keep, and attempts to submit it.
import { type ContentRef, type Decider, existing } from "@/lib/platform/events/decider";
import { Refusal } from "@/lib/platform/refusal";
import type { Failure } from "./failures";

export const ORIGINS = ["agent", "engineer", "form", "managed_block", "vcm_feedback"] as const;
export type Origin = (typeof ORIGINS)[number];

interface Check {
  version: number;
  checkoutId: string;
  findingsRef: ContentRef;
}

export interface Attempt {
  version: number;
  userId: string;
  at: string;
  /** The GitHub account that it was sent as. Null when the person takes it there by hand. */
  loginRef: ContentRef | null;
  state: "sending" | "unknown" | "failed" | "by_hand";
  failure: Failure | null;
}

export interface Filed {
  number: number;
  /** Holds the issue's address and its repository. */
  placeRef: ContentRef;
  /** Null until GitHub has reported it. */
  state: "open" | "closed" | null;
}

export interface Issue {
  origin: Origin;
  /** By version, how many credentials were taken out before it was stored. */
  removed: Record<number, number>;
  checks: Check[];
  /** By a finding's key, who chose to publish it. */
  kept: Record<string, string>;
  attempts: Attempt[];
  filed: Filed | null;
}

export type IssueEvent =
  | { type: "issue.drafted"; origin: Origin }
  | { type: "issue.revised"; version: number }
  | { type: "issue.credentials_removed"; version: number; count: number }
  | ({ type: "issue.checked" } & Check)
  | { type: "issue.kept" | "issue.unkept"; keys: string[] }
  | ({ type: "issue.send_started" } & Pick<Attempt, "version" | "loginRef">)
  /** With no failure, the result is unknown. Attempts count from 1. */
  | { type: "issue.send_ended"; attempt: number; failure: Failure | null }
  | ({ type: "issue.filed" } & Filed)
  | { type: "issue.state_seen"; state: Filed["state"] };

/** Whether the event changes anything. Throws if it could create a second issue. */
function changesState(issue: Issue, event: IssueEvent): boolean {
  switch (event.type) {
    case "issue.checked":
      return !issue.checks.some(
        ({ version, checkoutId }) => version === event.version && checkoutId === event.checkoutId,
      );
    case "issue.kept":
    case "issue.unkept":
      return event.keys.some((key) => Object.hasOwn(issue.kept, key) === (event.type === "issue.unkept"));
    case "issue.send_started":
      requireIdle(issue);
      return true;
    case "issue.send_ended": {
      const state = issue.attempts[event.attempt - 1]?.state;
      return state === "sending" || (state === "unknown" && event.failure !== null);
    }
    case "issue.filed":
      return issue.filed === null;
    case "issue.state_seen":
      return issue.filed !== null && issue.filed.state !== event.state;
    default:
      return true;
  }
}

export function requireIdle({ filed, attempts }: Issue) {
  if (filed) throw new Refusal("conflict", `This has been submitted already, as issue #${filed.number}.`);
  if (attempts.at(-1)?.state === "sending") throw new Refusal("conflict", "This is being sent right now.");
}

/** Whether the attempt may have made an issue that has not been found. */
export const isInDoubt = ({ state }: Attempt) => state === "sending" || state === "unknown";

export const issueDecider: Decider<Issue, IssueEvent, IssueEvent> = {
  decide: (issue, event) => (issue === null || changesState(issue, event) ? [event] : []),

  evolve(before, event, { at, actor: { userId } }) {
    if (event.type === "issue.drafted") {
      return { origin: event.origin, removed: {}, checks: [], kept: {}, attempts: [], filed: null };
    }
    const issue = existing(before);
    switch (event.type) {
      case "issue.revised":
        return issue;
      case "issue.credentials_removed":
        return { ...issue, removed: { ...issue.removed, [event.version]: event.count } };
      case "issue.checked": {
        const { version, checkoutId, findingsRef } = event;
        return { ...issue, checks: [...issue.checks, { version, checkoutId, findingsRef }] };
      }
      case "issue.kept":
        return { ...issue, kept: { ...Object.fromEntries(event.keys.map((key) => [key, userId])), ...issue.kept } };
      case "issue.unkept": {
        const undone = new Set(event.keys);
        return { ...issue, kept: Object.fromEntries(Object.entries(issue.kept).filter(([key]) => !undone.has(key))) };
      }
      case "issue.send_started": {
        const { version, loginRef } = event;
        const state = loginRef ? "sending" : "by_hand";
        return { ...issue, attempts: [...issue.attempts, { version, loginRef, userId, at, state, failure: null }] };
      }
      case "issue.send_ended": {
        const { attempt, failure } = event;
        const ended = { ...existing(issue.attempts[attempt - 1] ?? null), failure };
        return {
          ...issue,
          attempts: issue.attempts.with(attempt - 1, { ...ended, state: failure ? "failed" : "unknown" }),
        };
      }
      case "issue.filed":
        return { ...issue, filed: { number: event.number, placeRef: event.placeRef, state: event.state } };
      case "issue.state_seen":
        return { ...issue, filed: { ...existing(issue.filed), state: event.state } };
    }
  },
};
