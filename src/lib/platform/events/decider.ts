export type EventActor =
  { kind: "member"; userId: string } | { kind: "agent"; userId: string; tokenId: string } | typeof SYSTEM;

/** The server itself, when it acts on a schedule. No account has this id. */
export const SYSTEM: { kind: "system"; userId: string } = { kind: "system", userId: "system" };

/** The digest of a value in the project's content table. Events hold these, never free text. */
export type ContentRef = string;

export interface ContentReader {
  <Value = string>(ref: ContentRef): Value;
  <Value = string>(ref: ContentRef | null): Value | null;
}

export interface DomainEvent {
  type: string;
}

export interface Metadata {
  /** The id of the thing whose stream this is. */
  id: string;
  at: string;
  actor: EventActor;
  /** The event's place in its project's log. */
  position: number;
}

/** An area's rules. The state is null until the stream's first event. */
export interface Decider<State, Command, Event extends DomainEvent> {
  decide(state: State | null, command: Command, metadata: Pick<Metadata, "id" | "actor">): Event[];
  evolve(state: State | null, event: Event, metadata: Metadata): State;
  /** Gives a stored event today's shape, and leaves one that has it unchanged. The log itself is never rewritten. */
  upcast?(event: Event): Event;
}

/** For every event but a stream's first. */
export function existing<State>(state: State | null): State {
  if (state === null) throw new Error("The stream does not begin with its opening event.");
  return state;
}
