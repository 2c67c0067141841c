import { z } from "zod";
import { ENGINEER_OPERATIONS } from "@/lib/harness/engineer/operations";
import { idField, requestIdField, textField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { Refusal } from "@/lib/platform/refusal";
import { presentUser } from "@/server/identity/accounts/account";
import { authorize } from "@/server/identity/auth/permissions";
import type { Context } from "@/server/platform/context";
import { idFrom, newId } from "@/server/platform/ids";
import { operateOn } from "@/server/repositories/checkouts/operate";
import { announceRefresh } from "../refresh/revision";
import { type Brief, briefFor, subjectSchema } from "./briefs";
import { changeChat, removeEntry } from "./chat";
import { findHost, type Host, hostAt, requestTo, requireEngineerWriter } from "./host";

export const askInput = z.object({
  projectId: idField,
  /** The worktree that the person is looking at. */
  worktreeId: idField.optional(),
  text: textField("The message", LIMITS.comment).default(""),
  about: subjectSchema.optional(),
  requestId: requestIdField,
});

async function hostFor(context: Context, projectId: string, { worktreeId, isBound }: Brief): Promise<Host> {
  const host = await findHost(context.app.db, projectId);
  if (!host && worktreeId) return hostAt(context, projectId, worktreeId);
  if (!host) throw new Refusal("invalid", "Name the worktree in which the Harness Engineer is to start.");
  if (!isBound || host.checkout.worktrees.some(({ id }) => id === worktreeId)) return host;
  throw new Refusal(
    "conflict",
    "This is for another checkout than the one that the Harness Engineer runs in. That checkout's owner can start the Engineer there.",
  );
}

/** Everybody who has written since the turn of the last proposal is an author of the next one. */
async function addRequester({ app: { db }, actor }: Context, { projectId, state, askerIds }: Host) {
  const isIdle = state.status !== "working";
  const fresh = { where: { projectId, hasProposed: true }, data: { askerIds: [], hasProposed: false } };
  const wasReset = isIdle && (await db.engineer.updateMany(fresh)).count > 0;
  if (wasReset || !askerIds.includes(actor.userId))
    await db.engineer.update({ where: { projectId }, data: { askerIds: { push: actor.userId } } });
}

/** Starts or resumes the Engineer if need be. `sent` is false if it cannot run, and its state then says why. */
export async function askEngineer(context: Context, input: z.infer<typeof askInput>) {
  const { app, actor } = context;
  const { projectId } = input;
  await authorize(app.db, actor, "steer", projectId);
  const id = idFrom(actor.userId, input.requestId ?? newId());
  if (await app.db.engineerEntry.count({ where: { projectId, id } })) return { sent: true };
  const brief = await briefFor(context, input);
  const host = await hostFor(context, projectId, brief);
  requireEngineerWriter(actor, host);
  const request = await requestTo(context, host, brief.worktreeId);
  const isBootstrap = input.about?.kind === "bootstrap";
  if (
    !(await operateOn(app, host.checkoutId, ENGINEER_OPERATIONS["engineer.control"], { ...request, control: "start" }))
  )
    return { sent: false };
  announceRefresh(app, projectId);

  await addRequester(context, host);
  const { userId } = actor;
  const entry = { kind: "message" as const, id, userId, text: brief.shown, reviewId: brief.reviewId };
  // Stored first, so that it appears before the reply.
  await changeChat(app, projectId, [entry]);
  const text = [`${(await presentUser(app.db, userId)).name} writes:`, brief.shown, brief.details].filter(Boolean);
  try {
    await operateOn(app, host.checkoutId, ENGINEER_OPERATIONS["engineer.send"], {
      ...request,
      text: text.join("\n\n"),
      isBootstrap,
    });
  } catch (error) {
    await removeEntry(app, projectId, entry.id);
    throw error;
  }
  return { sent: true };
}
