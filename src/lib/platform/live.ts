// What travels on a socket. Each domain adds its own parts by declaration merging, in its `live.ts`.
import type { Answer } from "./operation";

/** The rows that changed between two positions of a project's log. */
export interface LiveUpdate {
  projectId: string;
  from: number;
  to: number;
  /** Some content has been erased, so the browser must drop all cached content. */
  hasErased: boolean;
}

/** Its keys name the things that change with no event in a project's log. */
// biome-ignore lint/suspicious/noEmptyInterface: the domains fill it
export interface Topics {}
export type Topic = keyof Topics;

/** Where something changed. A query whose input names another project or worktree is not affected. */
export interface Scope {
  projectId?: string;
  worktreeId?: string;
}

export interface ServerMessages {
  /** Sent once on each connection: from now on, these projects' updates arrive, as that person may read them. */
  projects(projectIds: string[], userId: string): void;
  /** Released connectors listen for this name. */
  change(update: LiveUpdate): void;
  /** To a browser only. */
  stale(topic: Topic, scope: Scope): void;
  /** To a connector only. */
  operation(name: string, input: unknown, answer: (answer: Answer) => void): void;
}

export interface ClientMessages {
  /** Answers with what came after `position`, or null if that is too much to send. */
  catchUp(projectId: string, position: number, answer: (update: LiveUpdate | null) => void): void;
}
