import { z } from "zod";
import { idField } from "@/lib/fields";
import { MOST_APPROVALS } from "@/lib/project/policy";
import { reviews } from "@/lib/project/roles";
import { Refusal } from "@/lib/refusal";
import { KIND_NAMES } from "@/lib/review/kinds/labels";
import type { Context } from "../app";
import { projects } from "../events/areas";
import { write } from "../events/write";
import { peopleOf } from "./present";

export async function renameProject(context: Context, { projectId, name }: { projectId: string; name: string }) {
  await write(context, "administer", projectId, (transaction) =>
    transaction.execute(projects, projectId, { type: "rename", nameRef: transaction.put(name) }),
  );
}

/** What is left out stays as it is. */
export const policyInput = z.object({
  projectId: idField,
  approvals: z.int().min(1).max(MOST_APPROVALS).exactOptional(),
  authorMayApprove: z.boolean().exactOptional(),
  requirePlan: z.boolean().exactOptional(),
  permissionPrompts: z.boolean().exactOptional(),
  approvers: z
    .partialRecord(
      z.enum(KIND_NAMES),
      z
        .array(idField)
        .max(100)
        .transform((ids) => [...new Set(ids)]),
    )
    .exactOptional(),
});

export function setPolicy(context: Context, { projectId, ...changes }: z.infer<typeof policyInput>) {
  return write(context, "administer", projectId, async (transaction) => {
    const people = await peopleOf(transaction.db, projectId);
    const named = Object.values(changes.approvers ?? {}).flat();
    if (!named.every((userId) => people.some(({ id, role }) => id === userId && role && reviews(role)))) {
      throw new Refusal("invalid", "Only this project's owners and reviewers can be named as approvers.");
    }
    return (await transaction.execute(projects, projectId, { type: "setPolicy", changes })).policy;
  });
}
