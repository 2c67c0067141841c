import { sessionDecider } from "@/lib/agents/sessions/decider";
import { handOffDecider } from "@/lib/agents/sessions/hand-offs";
import { refreshDecider } from "@/lib/harness/refresh/decider";
import { membershipDecider } from "@/lib/identity/projects/membership";
import { projectDecider } from "@/lib/identity/projects/project";
import { issueDecider } from "@/lib/issues/issue";
import type { StoredEvent } from "@/lib/platform/events/chain";
import type { Decider, DomainEvent } from "@/lib/platform/events/decider";
import { erasureDecider } from "@/lib/platform/events/erasure";
import { commentDecider } from "@/lib/reviews/comments/comment";
import { decide } from "@/lib/reviews/decide";
import { evolve } from "@/lib/reviews/evolve";
import { sortKeyOf } from "@/lib/reviews/filter";
import { awaitedRefOf } from "@/lib/reviews/review";
import { audienceOf } from "@/lib/reviews/standing";
import { columnOf } from "@/lib/tasks/board";
import { decide as decideTask } from "@/lib/tasks/decide";
import { evolve as evolveTask } from "@/lib/tasks/evolve";
import { footprintDecider } from "@/lib/tasks/footprint/footprint";
import { canLieIdle, isClosed } from "@/lib/tasks/task";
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

const areaFor =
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

export const projects = areaFor<Tables.Project>("Project", 2)(projectDecider, () => ({}));
export const members = areaFor<Tables.Member>("Member", 2)(membershipDecider, ({ userId, role }) => ({ userId, role }));
export const tasks = areaFor<Tables.Task>("Task", 2)({ decide: decideTask, evolve: evolveTask }, (task) => ({
  checkoutKey: isClosed(task) ? null : task.checkoutKey,
  importKey: task.importKey,
  checkoutId: task.file === "gone" ? null : (task.mirror?.checkoutId ?? null),
  updatedAt: task.updatedAt,
  canLieIdle: canLieIdle(task),
  boardColumn: columnOf(task),
}));
export const comments = areaFor<Tables.Comment>("Comment", 2)(commentDecider, ({ reviewId }) => ({ reviewId }));

export const reviews = areaFor<Tables.Review>("Review", 2)({ decide, evolve }, (review) => {
  const { kind, state, ownerId, taskId, sessionKey, worktreeKey, branchKey } = review;
  const { only: onlyIds, except: exceptIds } = audienceOf(review);
  const awaitedRef = awaitedRefOf(review);
  return {
    kind,
    state,
    ownerId,
    taskId,
    sessionKey,
    worktreeKey,
    branchKey,
    sortKey: sortKeyOf(review),
    awaitedRef,
    onlyIds,
    exceptIds,
  };
});

export const agentSessions = areaFor<Tables.AgentSession>("AgentSession", 2)(sessionDecider, ({ status, taskIds }) => ({
  completed: status === "completed",
  taskIds,
}));
export const sessionHarnesses = areaFor<Tables.SessionHarness>("SessionHarness", 2)(refreshDecider, () => ({}));
export const handOffs = areaFor<Tables.HandOffs>("HandOffs", 2)(handOffDecider, () => ({}));
export const footprints = areaFor<Tables.Footprint>("Footprint", 2)(footprintDecider, ({ movedToKey }) => ({
  movedToKey,
}));

export const issues = areaFor<Tables.Issue>("Issue", 2)(issueDecider, () => ({}));
export const erasures = areaFor<Tables.Erasure>("Erasure")(erasureDecider, () => ({}));

export const AREAS: Area[] = [
  erasures,
  issues,
  projects,
  members,
  tasks,
  reviews,
  comments,
  agentSessions,
  sessionHarnesses,
  handOffs,
  footprints,
];

const AREA_BY_NAME = new Map<string, Area>(AREAS.map((area) => [area.name, area]));

/** For code that reads stored events without `evolve`. */
export const upcastData = ({ area, data }: StoredEvent) => AREA_BY_NAME.get(area)?.upcast(data) ?? data;

export const memberStreamId = (projectId: string, userId: string) => `${projectId}.${userId}`;

export const rowOf = (area: Area, row: Row) => Object.assign(area.columns(row.snapshot), row);

/** Prisma knows a snapshot only as JSON; its area knows what it is. */
export const typedRow = <State>(_area: Area<State, never>, row: Row) => row as Row<State>;

export const ROW_FIELDS = { id: true, projectId: true, position: true, snapshot: true } as const;
