// An agent updates the parts of a Dev Flow state that only it knows.

import { z } from "zod";
import { removeCredentials } from "@/lib/platform/credentials/remove";
import { Refusal } from "@/lib/platform/refusal";
import { contentFaults } from "@/lib/state-files/content";
import { refuseFaults, sectionFaults } from "@/lib/state-files/devflow/check";
import { sealedDesign } from "@/lib/state-files/devflow/design";
import { bareDigest } from "@/lib/state-files/devflow/digests";
import { intakeSchema, referencesSchema, shapeSchema } from "@/lib/state-files/devflow/schema";
import { ENTRY_TYPES } from "@/lib/state-files/devflow/vocabulary";
import { requireDocumentSize } from "@/lib/state-files/text";
import type { Context } from "@/server/platform/context";
import { changeInput, changeTask } from "./change";
import { loadBody, runOnTask, sectionRefs } from "./run";

export const setStateInput = changeInput.extend({
  design: z.record(z.string(), z.unknown()).optional(),
  intake: intakeSchema.optional(),
  shape: shapeSchema.optional(),
});
export const recordInput = changeInput.extend({ type: z.enum(ENTRY_TYPES), refs: referencesSchema });

/** Replaces whole sections. The design's digest is worked out here. */
export const setState = (context: Context, { design, intake, shape, ...input }: z.infer<typeof setStateInput>) =>
  changeTask(context, input, async (transaction, task) => {
    requireDocumentSize("The state", { design, intake, shape });
    const sections = {
      ...(design && { design: sealedDesign(design) }),
      ...(intake && { intake }),
      ...(shape && { shape }),
    };
    if (Object.keys(sections).length === 0) throw new Refusal("invalid", "Give a design, an intake or a shape.");
    // Digests cover these, so a credential is refused, as in a state file, and not removed.
    refuseFaults(contentFaults(sections, "credentials"));
    const body = await loadBody(transaction, task);
    refuseFaults(sectionFaults({ ...body, ...sections }));
    // A plan stays the contract until a shape brings another.
    const contract = shape && (shape.contract ?? (task.plan ? body.shape?.contract : {}));
    const contractChanged = contract !== undefined && bareDigest(contract) !== bareDigest(body.shape?.contract ?? {});
    await runOnTask(transaction, task, { type: "setSections", contractChanged, ...sectionRefs(transaction, sections) });
  });

export const recordEntry = (context: Context, { type, refs, ...input }: z.infer<typeof recordInput>) =>
  changeTask(context, input, (transaction, task) =>
    runOnTask(transaction, task, {
      type: "record",
      entry: type,
      referencesRef: transaction.put(removeCredentials(refs)),
    }),
  );
