import type { ProjectView } from "@/lib/identity/live";
import { needsPolicyChoice } from "@/lib/identity/projects/approval-presets";
import { ERASED_MEMBER, FORMER_MEMBER } from "@/lib/identity/projects/membership";
import type { Role } from "@/lib/identity/projects/roles";
import type { Db } from "@/server/platform/db/client";
import { typedRow } from "@/server/platform/events/area";
import { loadContent } from "@/server/platform/events/contents";
import { projects } from "../areas";

export const readProject = async (db: Db, id: string) =>
  typedRow(projects, await db.project.findUniqueOrThrow({ where: { id } })).snapshot;

/** Everybody who is or was a member. Those who have left have no role, and those who were erased a pseudonym. */
export const peopleOf = (db: Db, projectId: string) =>
  db.$queryRaw<{ id: string; name: string; email: string; role: Role | null; erased: boolean }[]>`
    SELECT * FROM (
      SELECT "userId" AS id, name, email, role, false AS erased FROM "Member" JOIN "User" ON "User".id = "userId"
      WHERE "projectId" = ${projectId} AND snapshot->'erased' IS NULL
      UNION ALL SELECT jsonb_array_elements_text(snapshot->'pseudonyms'), ${ERASED_MEMBER}, '', NULL, true FROM "Member"
      WHERE "projectId" = ${projectId}
    ) people ORDER BY erased, lower(name), id`;

export async function namesIn(db: Db, projectId: string) {
  const names = new Map((await peopleOf(db, projectId)).map(({ id, name }) => [id, name]));
  return (userId: string) => names.get(userId) ?? FORMER_MEMBER;
}

export async function presentProject(db: Db, id: string): Promise<ProjectView> {
  const { nameRef, policy, isPolicyChosen } = await readProject(db, id);
  const people = await peopleOf(db, id);
  const members = people.flatMap(({ id, name, email, role }) => (role ? [{ id, name, email, role }] : []));
  return {
    id,
    name: await loadContent(db, id, nameRef),
    policy,
    offersPolicies: needsPolicyChoice(isPolicyChosen, members),
    // The database's own order depends on its locale.
    members: members.sort((a, b) => a.name.localeCompare(b.name)),
    formerMembers: people
      .filter(({ role }) => !role)
      .map(({ id, name, erased }) => (erased ? { id, name, erased } : { id, name })),
  };
}

export const projectNameOf = async (db: Db, projectId: string) =>
  loadContent(db, projectId, (await readProject(db, projectId)).nameRef);
