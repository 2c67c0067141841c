import type { Decider, DomainEvent } from "@/lib/platform/events/decider";
import type * as Tables from "../db/generated/client";

/** What every read table holds. */
export interface Row<State = unknown> {
  id: string;
  projectId: string;
  position: number;
  snapshot: State;
}

/** A kind of stream. Its name is also that of its read table, which has one row for each stream. */
export interface Area<State = unknown, Command = unknown, Event extends DomainEvent = DomainEvent>
  extends Required<Decider<State, Command, Event>> {
  name: Tables.Prisma.ModelName;
  /** Raise it when the same events give other rows. The table is then rebuilt at the next start. */
  version: number;
  /** The table's further columns. */
  columns(state: State): object;
}

/** Stands for an area by its name, where its decider is only put together in the registry. Any area is its own key. */
export interface AreaKey<State = unknown, Command = unknown, Event extends DomainEvent = DomainEvent>
  extends Partial<Decider<State, Command, Event>> {
  name: Tables.Prisma.ModelName;
}

export const defineArea =
  <Table>(name: Tables.Prisma.ModelName, version = 1) =>
  <State, Command, Event extends DomainEvent>(
    { decide, evolve, upcast = (event) => event }: Decider<State, Command, Event>,
    columns: (state: State) => Omit<Table, keyof Row>,
  ): Area<State, Command, Event> => ({
    name,
    version,
    columns,
    decide,
    upcast,
    evolve: (state, event, metadata) => evolve(state, upcast(event), metadata),
  });

export const rowOf = (area: Area, row: Row) => Object.assign(area.columns(row.snapshot), row);

/** Prisma knows a snapshot only as JSON; its area knows what it is. */
export const typedRow = <State>(_area: AreaKey<State, never>, row: Row) => row as Row<State>;

export const ROW_FIELDS = { id: true, projectId: true, position: true, snapshot: true } as const;
