import { ROLES, type Role } from "@/lib/identity/projects/roles";
import { Refusal } from "@/lib/platform/refusal";
import type { Actor, AgentActor, MemberActor } from "@/server/platform/actor";
import type { Db } from "@/server/platform/db/client";
import { memberStreamId } from "@/server/platform/events/pseudonyms";
import type { Transaction } from "@/server/platform/events/transaction";
import { members } from "../areas";
import { holdOn, isLockedOut, onHold } from "./holds";

const ANYONE = ["member", "agent"] as const;
const PEOPLE = ["member"] as const;
const AGENTS = ["agent"] as const;
const REVIEWERS = ["owner", "reviewer"] as const;

/** Everything that can be done in a project. An agent acts with the role of the member who made its token. */
const RULES = {
  read: { callers: ANYONE, roles: ROLES, phrase: "read this project" },
  comment: { callers: ANYONE, roles: REVIEWERS, phrase: "comment" },
  propose: { callers: AGENTS, roles: REVIEWERS, phrase: "propose" },
  work: { callers: ANYONE, roles: REVIEWERS, phrase: "open or change a task or a change set" },
  draft: { callers: ANYONE, roles: REVIEWERS, phrase: "draft an issue" },
  review: { callers: PEOPLE, roles: REVIEWERS, phrase: "decide, edit or assign a review, or resolve a thread" },
  steer: { callers: PEOPLE, roles: REVIEWERS, phrase: "notify a session, or put the harness's tools to work" },
  stop: { callers: PEOPLE, roles: REVIEWERS, phrase: "stop or resume an agent" },
  message: { callers: PEOPLE, roles: REVIEWERS, phrase: "send an agent a message" },
  connect: { callers: PEOPLE, roles: REVIEWERS, phrase: "connect an agent" },
  scan: { callers: AGENTS, roles: REVIEWERS, phrase: "report on a checkout" },
  reportBypass: { callers: AGENTS, roles: ROLES, phrase: "report a pause of the write gate" },
  // The agents of a member who has become a viewer can still be stopped.
  reportStops: { callers: AGENTS, roles: ROLES, phrase: "report on a session's stops and messages" },
  disconnect: { callers: AGENTS, roles: ROLES, phrase: "give up a token" },
  manageOwnAccess: { callers: PEOPLE, roles: ROLES, phrase: "leave this project or revoke their tokens" },
  removeRequest: { callers: PEOPLE, roles: ROLES, phrase: "remove a request" },
  erase: { callers: PEOPLE, roles: ["owner"], phrase: "erase a text or a member" },
  administer: { callers: PEOPLE, roles: ["owner"], phrase: "change this project's members or settings" },
} satisfies Record<string, { callers: readonly Actor["kind"][]; roles: readonly Role[]; phrase: string }>;

export type Action = keyof typeof RULES;

export const roleAllows = (role: Role, action: Action) => (RULES[action].roles as readonly Role[]).includes(role);

export const unauthenticated = () =>
  new Refusal("unauthenticated", "Sign in, or use an agent token that has not been revoked.");

function requireKind(kind: Actor["kind"], allowed: readonly Actor["kind"][]) {
  if (allowed.includes(kind)) return;
  throw new Refusal(
    "forbidden",
    kind === "agent"
      ? "Only a signed-in person in a browser can do this, never an agent token."
      : "This needs an agent token.",
  );
}

export function requireCaller<Kind extends Actor["kind"]>(actor: Actor | null, kinds: readonly Kind[]) {
  if (!actor) throw unauthenticated();
  requireKind(actor.kind, kinds);
  return actor as Extract<Actor, { kind: Kind }>;
}

/** One error for both a missing object and another project's, so that a caller cannot tell them apart. */
export const notFound = () =>
  new Refusal("not_found", "This does not exist, or belongs to a project that you are not in.");

export async function roleIn(db: Db, projectId: string, userId: string): Promise<Role | null> {
  const member = await db.member.findUnique({
    where: { id: memberStreamId(projectId, userId) },
    select: { role: true },
  });
  return (member?.role ?? null) as Role | null;
}

export type Caller = AgentActor | Pick<MemberActor, "kind" | "userId">;

async function requireAllowed(db: Db, actor: Caller, action: Action, projectId: string, role?: Role | null) {
  requireKind(actor.kind, RULES[action].callers);
  if (!role || (actor.kind === "agent" && actor.projectId !== projectId)) throw notFound();
  if (isLockedOut(await holdOn(db, projectId), { userId: actor.userId, role })) throw onHold();
  if (!roleAllows(role, action)) throw new Refusal("forbidden", `A ${role} cannot ${RULES[action].phrase}.`);
  return role;
}

/** Returns the caller's role in the project, or refuses. */
export const authorize = async (db: Db, actor: Caller, action: Action, projectId: string) =>
  requireAllowed(db, actor, action, projectId, await roleIn(db, projectId, actor.userId));

/** `authorize` under the project's lock, so that the permission cannot be lost halfway. */
export async function authorizeIn(transaction: Transaction, actor: Caller, action: Action) {
  const { projectId } = transaction;
  const membership = await transaction.load(members, memberStreamId(projectId, actor.userId));
  return requireAllowed(transaction.db, actor, action, projectId, membership?.role);
}

/** The projects that the caller may read. */
export async function membershipsOf(db: Db, actor: Pick<Actor, "userId"> & { projectId?: string }) {
  const where = { userId: actor.userId, projectId: actor.projectId, role: { not: null } };
  const memberships = [];
  for (const { projectId, role } of await db.member.findMany({ where, select: { projectId: true, role: true } })) {
    if (!isLockedOut(await holdOn(db, projectId), { userId: actor.userId, role }))
      memberships.push({ projectId, role: role as Role });
  }
  return memberships;
}

/**
 * The projects in which the caller's role allows the action. With `projectId`, only that one, which they must be able
 * to read.
 */
export async function projectsAllowing(db: Db, actor: Actor, action: Action, projectId?: string): Promise<string[]> {
  const memberships = projectId
    ? [{ projectId, role: await authorize(db, actor, "read", projectId) }]
    : await membershipsOf(db, actor);
  return memberships.filter(({ role }) => roleAllows(role, action)).map(({ projectId }) => projectId);
}

export const isRevoked = async (db: Db, { tokenId }: AgentActor) =>
  !(await db.agentToken.findUnique({ where: { id: tokenId }, select: { id: true } }));

/** For long calls: the token may have been revoked since the call began. */
export async function requireUnrevoked(db: Db, actor: AgentActor) {
  if (await isRevoked(db, actor)) throw unauthenticated();
}

export function requireOwnAgent(actor: AgentActor, review: { ownerId: string }) {
  if (actor.userId !== review.ownerId) throw new Refusal("forbidden", "This review belongs to another member's agent.");
}

/** People may change any task. An agent may change only its own member's tasks, and unassigned ones. */
export function requireOwnTask(actor: Actor, { assigneeId }: { assigneeId: string | null }) {
  if (actor.kind === "member" || !assigneeId || assigneeId === actor.userId) return;
  throw new Refusal("forbidden", "An agent can only work on its own member's tasks, and this is for another member.");
}

export function requireOwnCheckout(actor: AgentActor, checkout: { userId: string }) {
  if (actor.userId !== checkout.userId) throw new Refusal("forbidden", "This checkout belongs to another member.");
}
