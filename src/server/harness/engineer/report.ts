import type { z } from "zod";
import type { reportSchema } from "@/lib/harness/engineer/report";
import { authorize } from "@/server/identity/auth/permissions";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { changeChat } from "./chat";
import { findHost } from "./host";

/** A connector stops its session when `isHost` is false. */
export async function reportEngineer({ app, actor }: Context<AgentActor>, report: z.infer<typeof reportSchema>) {
  await authorize(app.db, actor, "scan", actor.projectId);
  const host = await findHost(app.db, actor.projectId);
  const isHost = host?.checkoutId === report.checkoutId && host.checkout.userId === actor.userId;
  if (isHost) await changeChat(app, actor.projectId, report.entries, report.state);
  return { isHost };
}
