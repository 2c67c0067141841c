import { findRepository, groupOf, hasNewKeys, type Repository } from "@/lib/identity/projects/repositories";
import { type Identity, keysOf } from "@/lib/identity/projects/repository-identity";
import { existing } from "@/lib/platform/events/decider";
import { namesFor } from "@/lib/repositories/remote";
import type { Target } from "@/lib/repositories/target";
import { projects } from "@/server/identity/areas";
import type { Transaction } from "@/server/platform/events/transaction";
import { newId } from "@/server/platform/ids";

export const loadRepositories = async (transaction: Transaction) =>
  existing(await transaction.load(projects, transaction.projectId)).repositories ?? [];

async function unusedName(transaction: Transaction, known: Repository[], { remote }: Identity, folder: string) {
  const read = await transaction.read(known.map(({ nameRef }) => nameRef));
  const taken = new Set(known.map(({ nameRef }) => read(nameRef)));
  for (const name of namesFor(remote, folder)) if (!taken.has(name)) return name;
}

/** Returns the id of a clone's repository, and records it if it is new. Undefined if the clone has no identity. */
export async function registerRepository(transaction: Transaction, identity: Identity, folder: string) {
  const keys = keysOf(identity);
  const known = await loadRepositories(transaction);
  if (hasNewKeys(known, keys)) {
    await transaction.execute(projects, transaction.projectId, {
      type: "seeRepository",
      id: newId(),
      ...keys,
      nameRef: transaction.put(await unusedName(transaction, known, identity, folder)),
      remoteRef: identity.remote && transaction.put(identity.remote),
    });
  }
  return findRepository(await loadRepositories(transaction), keys)?.id;
}

/** A target as it is stored: with its repository's id and shown name, in place of what the clone reported. */
export async function identifyTarget(
  transaction: Transaction,
  given: Target & { identity?: Identity },
): Promise<Target> {
  const { machine, worktree, branch, identity, folder = given.repository } = given;
  const repositoryId = identity ? await registerRepository(transaction, identity, folder) : given.repositoryId;
  const [main] = repositoryId ? groupOf(await loadRepositories(transaction), repositoryId) : [];
  if (!main) return { machine, repository: folder, worktree, branch };
  return { machine, repository: await transaction.readOne(main.nameRef), worktree, branch, repositoryId, folder };
}
