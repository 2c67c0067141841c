import { z } from "zod";
import { PRESET_NAMES } from "@/lib/identity/projects/approval-presets";
import { mayReview } from "@/lib/identity/projects/roles";
import { idField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import { policyInputSchema } from "@/lib/reviews/policy-schema";
import { projects } from "@/server/identity/areas";
import { write } from "@/server/identity/auth/write";
import { peopleOf } from "@/server/identity/projects/present";
import type { Context } from "@/server/platform/context";

/** What is left out stays as it is. */
export const policyInput = policyInputSchema.partial().extend({ projectId: idField });

export function setPolicy(context: Context, { projectId, ...changes }: z.infer<typeof policyInput>) {
  return write(context, "administer", projectId, async (transaction) => {
    const people = await peopleOf(transaction.db, projectId);
    const named = [
      ...Object.values(changes.approvers ?? {}),
      ...(changes.rules ?? []).map((rule) => rule.approverIds),
    ].flat();
    if (!named.every((userId) => people.some(({ id, role }) => id === userId && role && mayReview(role)))) {
      throw new Refusal("invalid", "Only this project's owners and reviewers can be named as approvers.");
    }
    return (await transaction.execute(projects, projectId, { type: "setPolicy", changes })).policy;
  });
}

/** Null keeps the policy as it is, and ends the offer. */
export const presetInput = z.object({ projectId: idField, preset: z.enum(PRESET_NAMES).nullable() });

export function choosePolicy(context: Context, { projectId, preset }: z.infer<typeof presetInput>) {
  return write(context, "administer", projectId, async (transaction) => {
    await transaction.execute(projects, projectId, { type: "choosePolicy", preset });
  });
}
