import { z } from "zod";
import { FIXED_OPERATIONS, updateChoices } from "@/lib/harness/fixed/operations";
import { idField, requestIdField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { idFrom, newId } from "@/server/platform/ids";
import { seal, unseal } from "@/server/platform/seal";
import { findWorktree } from "@/server/repositories/checkouts/find";
import { operateOn } from "@/server/repositories/checkouts/operate";
import { proposeChangeSet, proposeInput } from "./change-sets/propose";

export const updateInput = z.object({ worktreeId: idField, requestId: requestIdField, ...updateChoices });
export const submitInput = proposeInput.extend({ ticket: z.string().max(1024) });

const ticketSchema = z.tuple([z.literal("fixed-harness"), idField, idField, idField]);

/** The result is too large for an operation's answer, so the connector submits it, with a ticket that says who asked. */
export async function updateFixedHarness(context: Context, input: z.infer<typeof updateInput>) {
  const { worktreeId, requestId = newId(), ...choices } = input;
  const { app, actor } = context;
  const { projectId, checkoutId, path } = await findWorktree(context, "steer", worktreeId);
  const ticket = await seal(
    app.secret,
    ["fixed-harness", projectId, actor.userId, idFrom(actor.userId, requestId)].join(" "),
  );
  return operateOn(app, checkoutId, FIXED_OPERATIONS["fixedHarness.propose"], { worktree: path, ticket, ...choices });
}

export async function submitFixedHarness(
  context: Context<AgentActor>,
  { ticket, ...input }: z.infer<typeof submitInput>,
) {
  const [, projectId, askerId = "", requestId] =
    ticketSchema.safeParse((await unseal(context.app.secret, ticket))?.split(" ")).data ?? [];
  if (projectId !== context.actor.projectId) throw new Refusal("forbidden", "Nobody has asked for this update.");
  return proposeChangeSet(context, { ...input, origin: "installer", requestId }, [askerId]);
}
