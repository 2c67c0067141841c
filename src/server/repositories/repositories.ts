import { z } from "zod";
import { findRepository, groupOf, groupsOf, type Repository } from "@/lib/identity/projects/repositories";
import { type Identity, keysOf } from "@/lib/identity/projects/repository-identity";
import { idField } from "@/lib/platform/fields";
import { projects } from "@/server/identity/areas";
import { write } from "@/server/identity/auth/write";
import { readProject } from "@/server/identity/projects/present";
import { readableProjectId } from "@/server/identity/projects/scope";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { loadContents } from "@/server/platform/events/contents";

export const separateInput = z.object({ projectId: idField, id: idField });
export const joinInput = separateInput.extend({ intoId: idField });

export const readRepositories = async (db: Db, projectId: string) =>
  (await readProject(db, projectId)).repositories ?? [];

/** Returns a test of whether a repository id is known to differ from this clone's repository. */
export function elsewhereThan(known: Repository[], identity?: Identity) {
  const own = identity && groupOf(known, findRepository(known, keysOf(identity))?.id);
  return (repositoryId?: string) => Boolean(own && repositoryId && !own.some(({ id }) => id === repositoryId));
}

/** Each repository with all of its ids, and the repositories that an owner has joined to it. */
export async function presentRepositories(db: Db, projectId: string, known: Repository[]) {
  const read = await loadContents(
    db,
    projectId,
    known.flatMap(({ nameRef, remoteRef }) => [nameRef, remoteRef]),
  );
  const viewOf = ({ id, nameRef, remoteRef }: Repository) => ({ id, name: read(nameRef), remote: read(remoteRef) });
  return groupsOf(known).map((group) => ({
    ...viewOf(group[0] as Repository),
    ids: group.map(({ id }) => id),
    joined: group.filter(({ joinedTo }) => joinedTo).map(viewOf),
  }));
}

export async function listRepositories(context: Context, input: { projectId?: string }) {
  const projectId = await readableProjectId(context, input);
  return presentRepositories(context.app.db, projectId, await readRepositories(context.app.db, projectId));
}

export async function joinRepository(context: Context, { projectId, ...ids }: z.infer<typeof joinInput>) {
  await write(context, "administer", projectId, (transaction) =>
    transaction.execute(projects, projectId, { type: "joinRepository", ...ids }),
  );
}

export async function separateRepository(context: Context, { projectId, id }: z.infer<typeof separateInput>) {
  await write(context, "administer", projectId, (transaction) =>
    transaction.execute(projects, projectId, { type: "separateRepository", id }),
  );
}
