import type { MemberActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { endSessions } from "../auth/session";
import { describeDevice } from "./describe";

/** This device first, then the most recently used. */
export async function listDevices({ app: { db }, actor }: Context<MemberActor>) {
  const sessions = await db.session.findMany({
    where: { userId: actor.userId, expiresAt: { gt: new Date() } },
    orderBy: { updatedAt: "desc" },
  });
  const devices = await Promise.all(
    sessions.map(async ({ id, userAgent, ipAddress, createdAt, updatedAt }) => ({
      id,
      ...(await describeDevice(userAgent)),
      address: ipAddress,
      signedInAt: createdAt,
      usedAt: updatedAt,
      isCurrent: id === actor.sessionId,
    })),
  );
  return devices.sort((a, b) => Number(b.isCurrent) - Number(a.isCurrent));
}

export const signOutDevice = async ({ app, actor }: Context<MemberActor>, { id }: { id: string }) => ({
  count: await endSessions(app, { userId: actor.userId, id }),
});

export const signOutOtherDevices = async ({ app, actor }: Context<MemberActor>) => ({
  count: await endSessions(app, { userId: actor.userId, id: { not: actor.sessionId } }),
});
