import type { EventActor } from "@/lib/platform/events/decider";

export interface MemberActor {
  kind: "member";
  userId: string;
  sessionId: string;
}

export interface AgentActor {
  kind: "agent";
  userId: string;
  tokenId: string;
  projectId: string;
}

export type Actor = MemberActor | AgentActor;

export const eventActorOf = (actor: Actor): EventActor =>
  actor.kind === "agent"
    ? { kind: "agent", userId: actor.userId, tokenId: actor.tokenId }
    : { kind: "member", userId: actor.userId };
