import type { StoredEvent } from "@/lib/platform/events/chain";
import type { App } from "../context";
import { newId } from "../ids";

export interface Job {
  id: string;
  name: string;
  payload: unknown;
  runAt: Date;
  attempts: number;
}

/**
 * A side effect. It runs after the commit that queued it and is retried until it succeeds, so it must be idempotent.
 */
export interface Effect<Payload = unknown> {
  name: string;
  /** The jobs to queue for an event, in that event's transaction. */
  jobsFor?(event: StoredEvent): Job[];
  run(app: App, payload: Payload, job: Job): Promise<void>;
}

/** Thrown by a job that may not run yet. It is tried again later, and no attempt is counted. */
export class Postponed extends Error {}

/** A payload holds ids, never free text. */
export const jobOf = <Payload>({ name }: Effect<Payload>, payload: Payload, delayMs = 0): Job => ({
  id: newId(),
  name,
  payload,
  runAt: new Date(Date.now() + delayMs),
  attempts: 0,
});
