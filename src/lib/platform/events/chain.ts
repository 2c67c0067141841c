import type { DomainEvent, EventActor } from "./decider";

export interface StoredEvent<Event extends DomainEvent = DomainEvent> {
  id: string;
  projectId: string;
  position: number;
  area: string;
  streamId: string;
  sequence: number;
  actor: EventActor;
  at: string;
  data: Event;
  hash: string;
}

export const metadataOf = ({ streamId, at, actor, position }: StoredEvent) => ({ id: streamId, at, actor, position });

/** By convention, an event's fields that point into the content table end in "Ref". */
export const contentRefsOf = (event: DomainEvent): string[] =>
  Object.keys(event)
    .filter((field) => field.endsWith("Ref"))
    .map((field) => Reflect.get(event, field))
    .filter(Boolean);
