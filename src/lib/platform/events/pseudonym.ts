// An erased member's events are read under a pseudonym, so that they stay anonymous even if that person joins again.
import { mapStrings } from "../text/map-strings";
import type { StoredEvent } from "./chain";

/** A `member.erased` event. It covers the log up to its own position. */
export interface MemberErasure {
  userId: string;
  position: number;
}

export const pseudonymAt = (position: number) => `erased-${position}`;

export const withPseudonym = <Value>(value: Value, { userId, position }: MemberErasure) =>
  mapStrings(value, (text) => (text === userId ? pseudonymAt(position) : text));

/** `erasures` are in the log's order. */
export function pseudonymized<Event extends StoredEvent>(event: Event, erasures: MemberErasure[]): Event {
  let { actor, data } = event;
  for (const erasure of erasures) {
    if (event.position <= erasure.position) [actor, data] = withPseudonym([actor, data], erasure);
  }
  return actor === event.actor ? event : { ...event, actor, data };
}

/** The real user behind an id or a pseudonym, and the span of log positions in which that id applies. */
export function spanOfId(id: string, erasures: MemberErasure[]) {
  const end = erasures.find(({ position }) => pseudonymAt(position) === id);
  const userId = end?.userId ?? id;
  const start = erasures.findLast((each) => each.userId === userId && (!end || each.position < end.position));
  return { userId, after: start?.position, upTo: end?.position };
}
