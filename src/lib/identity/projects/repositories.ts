// The repositories that a project has seen. They are part of the project's stream.
import type { ContentRef } from "@/lib/platform/events/decider";
import { groupBy } from "@/lib/platform/group";
import { Refusal } from "@/lib/platform/refusal";
import type { IdentityKeys } from "./repository-identity";

const MAX_REPOSITORIES = 1_000;

interface Details extends IdentityKeys {
  nameRef: ContentRef;
  remoteRef: ContentRef | null;
}

export interface Repository extends Details {
  id: string;
  /** The repository that an owner has joined it to. */
  joinedTo: string | null;
}

export type RepositoryEvent =
  | ({ type: "repository.added" | "repository.identified"; repositoryId: string } & Details)
  | { type: "repository.joined"; repositoryId: string; intoId: string; nameRef: ContentRef }
  | { type: "repository.separated"; repositoryId: string; nameRef: ContentRef };

export type RepositoryCommand =
  | ({ type: "seeRepository"; id: string } & Details)
  | { type: "joinRepository"; id: string; intoId: string }
  | { type: "separateRepository"; id: string };

/** The repositories whose missing root commit or remote these keys supply. */
const completedBy = (known: Repository[], { rootKey, remoteKey }: IdentityKeys) =>
  rootKey && remoteKey
    ? known.filter(
        (each) => (each.rootKey === rootKey && !each.remoteKey) || (each.remoteKey === remoteKey && !each.rootKey),
      )
    : [];

/** A clone with no remote is the first repository with its root commit. A shallow one is the last with its remote. */
export function findRepository(known: Repository[], keys: IdentityKeys): Repository | undefined {
  const { rootKey, remoteKey } = keys;
  if (!rootKey) return remoteKey ? known.findLast((each) => each.remoteKey === remoteKey) : undefined;
  const exact = known.find((each) => each.rootKey === rootKey && (!remoteKey || each.remoteKey === remoteKey));
  return exact ?? completedBy(known, keys)[0];
}

/** Whether a clone with these keys tells the project something that it does not know. */
export const hasNewKeys = (known: Repository[], keys: IdentityKeys) =>
  Boolean(keys.rootKey || keys.remoteKey) && (!findRepository(known, keys) || completedBy(known, keys).length > 0);

const fingerprintOf = ({ rootKey, remoteKey }: IdentityKeys) => `${rootKey}/${remoteKey}`;

/** The entries that count as one repository: those that have turned out equal, and those that were joined. */
export function groupsOf(known: Repository[]): Repository[][] {
  const parents = new Map<string, string>();
  function topOf(id: string) {
    let top = id;
    for (let parent = parents.get(top); parent; parent = parents.get(top)) top = parent;
    return top;
  }
  function link(id: string, intoId: string) {
    if (topOf(id) !== topOf(intoId)) parents.set(topOf(id), topOf(intoId));
  }
  for (const [first, ...equals] of groupBy(known, fingerprintOf).values()) {
    for (const { id } of equals) link(id, first?.id ?? id);
  }
  for (const { id, joinedTo } of known) if (joinedTo) link(id, joinedTo);
  // The one that gives the group its name comes first.
  return [...groupBy(known, ({ id }) => topOf(id))].map(([top, group]) =>
    group.toSorted((a, b) => Number(b.id === top) - Number(a.id === top)),
  );
}

/** Empty for an id that is not known. */
export const groupOf = (known: Repository[], id?: string) =>
  groupsOf(known).find((group) => group.some((each) => each.id === id)) ?? [];

function requireRepository(known: Repository[], id: string): Repository {
  const repository = known.find((each) => each.id === id);
  if (!repository) throw new Refusal("not_found", "This project has no repository with that id.");
  return repository;
}

function see(known: Repository[], repositoryId: string, details: Details): RepositoryEvent[] {
  if (findRepository(known, details)) {
    return completedBy(known, details).map(({ id, nameRef }) => ({
      type: "repository.identified",
      repositoryId: id,
      ...details,
      nameRef,
    }));
  }
  if (known.length >= MAX_REPOSITORIES) {
    throw new Refusal("too_large", `A project can have ${MAX_REPOSITORIES} repositories at most. Use another project.`);
  }
  return [{ type: "repository.added", repositoryId, ...details }];
}

export function decideRepositories(known: Repository[], command: RepositoryCommand): RepositoryEvent[] {
  if (command.type === "seeRepository") {
    const { type, id, ...details } = command;
    return see(known, id, details);
  }
  const repository = requireRepository(known, command.id);
  if (command.type === "separateRepository") {
    const { id: repositoryId, joinedTo, nameRef } = repository;
    return joinedTo ? [{ type: "repository.separated", repositoryId, nameRef }] : [];
  }
  const intoId = requireRepository(known, command.intoId).id;
  const group = groupOf(known, repository.id);
  const { id: repositoryId, nameRef } = group[0] ?? repository;
  return group.some(({ id }) => id === intoId) ? [] : [{ type: "repository.joined", repositoryId, intoId, nameRef }];
}

export function evolveRepositories(known: Repository[], event: RepositoryEvent): Repository[] {
  const change = (changes: Partial<Repository>) =>
    known.map((each) => (each.id === event.repositoryId ? { ...each, ...changes } : each));
  if (event.type === "repository.joined") return change({ joinedTo: event.intoId });
  if (event.type === "repository.separated") return change({ joinedTo: null });
  const { type, repositoryId: id, ...details } = event;
  return type === "repository.added" ? [...known, { id, ...details, joinedTo: null }] : change(details);
}
