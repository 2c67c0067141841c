import type { z } from "zod";
import { policyInputSchema } from "@/lib/identity/projects/policy-schema";
import { mayReview } from "@/lib/identity/projects/roles";
import { idField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import type { Context } from "@/server/platform/context";
import { projects } from "../areas";
import { write } from "../auth/write";
import { peopleOf } from "./present";

export async function renameProject(context: Context, { projectId, name }: { projectId: string; name: string }) {
  await write(context, "administer", projectId, (transaction) =>
    transaction.execute(projects, projectId, { type: "rename", nameRef: transaction.put(name) }),
  );
}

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
