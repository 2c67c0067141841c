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

/** Outside work. It runs after the commit that asked for it, and again until it succeeds, so it must be safe to repeat. */
export interface Effect<Payload = unknown> {
  name: string;
  /** The jobs that an event calls for. They are queued in that event's transaction. */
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
