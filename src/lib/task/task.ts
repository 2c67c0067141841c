import type { ContentRef, Decider } from "../events/decider";

export interface Task {
  titleRef: ContentRef;
  ownerId: string;
  createdAt: string;
}

export type TaskEvent = { type: "task.created"; titleRef: ContentRef };
export type TaskCommand = { type: "create"; titleRef: ContentRef };

export const taskDecider: Decider<Task, TaskCommand, TaskEvent> = {
  decide: (task, { titleRef }) => (task ? [] : [{ type: "task.created", titleRef }]),
  evolve: (_task, { titleRef }, { actor, at }) => ({ titleRef, ownerId: actor.userId, createdAt: at }),
};
