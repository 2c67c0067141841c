import { z } from "zod";
import { MAX_MESSAGES_SHOWN } from "@/lib/agents/messages/shown";
import { resumeCommandFor } from "@/lib/agents/messages/words";
import type { SessionFiles } from "@/lib/agents/sessions/work";
import { existing } from "@/lib/platform/events/decider";
import { idField } from "@/lib/platform/fields";
import { authorize, roleAllows } from "@/server/identity/auth/permissions";
import type { MemberActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { readMessages } from "../messages/read";
import { findSession } from "./find";
import { withTaskTitles } from "./list";
import { presentSessions } from "./present";

export const sessionInput = z.object({
  id: idField,
  /** How many of the latest messages to give. */
  limit: z.int().min(1).max(MAX_MESSAGES_SHOWN).default(30),
});

const parsed = <Value>(json?: string | null) => (json ? (JSON.parse(json) as Value) : null);

/** A session's page. `conversation` is null for all but its owner. */
export async function getSession(context: Context<MemberActor>, { id, limit }: z.infer<typeof sessionInput>) {
  const { app, actor } = context;
  const { db } = app;
  const row = await findSession(db, id);
  const { projectId } = row;
  const role = await authorize(db, actor, "read", projectId);
  const [view = null] = await withTaskTitles(context, projectId, await presentSessions(db, projectId, [row]));
  const session = existing(view);
  const stored = await db.conversation.findUnique({ where: { id } });
  const isOwn = session.ownerId === actor.userId;
  const mayStop = roleAllows(role, "stop");
  return {
    ...session,
    mayStop,
    files: parsed<SessionFiles>(stored?.files),
    /** Null unless its machine has said what still runs after the stop. A text is null if the checkout is private. */
    commands: mayStop && session.stops.length > 0 ? parsed<(string | null)[]>(stored?.commands) : null,
    conversation: isOwn
      ? {
          ...(await readMessages(db, id, limit)),
          resumeCommand: stored && resumeCommandFor(stored.clientId, session.make),
        }
      : null,
  };
}
