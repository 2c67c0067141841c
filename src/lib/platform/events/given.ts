// For tests only: given past events, when a command comes, then new events, a refusal or nothing.

import { expect } from "vitest";
import { Refusal, type RefusalCode } from "../refusal";
import type { Decider, DomainEvent, EventActor } from "./decider";

export const STREAM_ID = "stream";

export const member = (userId: string): EventActor => ({ kind: "member", userId });
export const agentOf = (userId: string): EventActor => ({ kind: "agent", userId, tokenId: `${userId}-token` });

/** Events are a minute apart. The first has position 1. */
export const timeOf = (position: number) => new Date(Date.UTC(2025, 0, 1, 0, position)).toISOString();

/** A past event, with its actor if that is not the default one. */
export type Past<Event> = Event | { by: EventActor; event: Event; type?: never };

/**
 * Makes `given` for a decider. `defaultActor` acts wherever a test names nobody.
 *
 *     const given = givenFor(taskDecider);
 *     given([created]).when({ type: "restore" }).thenNothing();
 */
export function givenFor<State, Command, Event extends DomainEvent>(
  { decide, evolve, upcast = (event) => event }: Decider<State, Command, Event>,
  defaultActor = member("ada"),
) {
  const replay = (history: Past<Event>[]) =>
    history.reduce<State | null>((state, past, index) => {
      const { by: actor, event } = past.type === undefined ? past : { by: defaultActor, event: past };
      // The log stores JSON, which drops undefined fields.
      const stored: Event = JSON.parse(JSON.stringify(event));
      return evolve(state, upcast(stored), { id: STREAM_ID, actor, position: index + 1, at: timeOf(index + 1) });
    }, null);

  return (history: Past<Event>[]) => ({
    state: () => replay(history),
    when(command: Command, actor = defaultActor) {
      const before = replay(history);
      const events = () => decide(before, command, { id: STREAM_ID, actor });
      /** The past and the new events, for a further `given`. */
      const extended = () => [...history, ...events().map((event) => ({ by: actor, event }))];
      const outcome = {
        events,
        history: extended,
        state: () => replay(extended()),
        thenEvents(expected: Event[]) {
          expect(events()).toEqual(expected);
          return outcome;
        },
        /** Compares only the fields that are named. */
        thenState(expected: { [Field in keyof State]?: unknown }) {
          expect(outcome.state()).toMatchObject(expected);
          return outcome;
        },
        thenNothing() {
          expect(events()).toEqual([]);
        },
        thenRefused(code: RefusalCode, message?: string | RegExp) {
          expect(events).toThrow(Refusal);
          expect(events).toThrow(expect.objectContaining({ code }));
          if (message) expect(events).toThrow(message);
        },
      };
      return outcome;
    },
  });
}
