import { z } from "zod";
import { describeReceipt } from "@/lib/issues/receipt";
import { fieldSchemas } from "@/lib/issues/schema";
import { defineTool } from "../tool";

export const draftIssueTool = defineTool({
  name: "draft_issue",
  description:
    "Draft a GitHub issue for an upstream project, such as a fault in VCM or in text that an installer manages. A person reviews it for privacy and submits it: never open the issue yourself, and do not wait. Summarise private context. Never copy source code, secrets, private files, long logs or names.",
  input: z.object({
    ...fieldSchemas,
    repository: z.string().optional().describe("As owner/name. Leave it out for the project's usual one."),
    revises: z
      .object({ id: z.string(), digest: z.string() })
      .optional()
      .describe("To change a draft of yours: its id and digest. Fields that you leave out stay."),
  }),
  readOnly: true,
  async run({ revises, ...fields }, { api }) {
    const receipt = revises
      ? await api.issue.edit.mutate({ ...fields, ...revises })
      : { ...(await api.issue.draft.mutate(fields)), conflicts: [] };
    const { id, digest, conflicts } = receipt;
    if (conflicts.length > 0)
      throw new Error(`Nothing was stored: a person has since changed ${conflicts.join(", ")}. Leave that out.`);
    return `${JSON.stringify({ id, digest })}\n\n${describeReceipt(receipt)}`;
  },
});
