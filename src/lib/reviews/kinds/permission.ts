import { z } from "zod";
import { lineField, textField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { titleOf } from "@/lib/platform/markdown/title";
import { startOf } from "@/lib/platform/text/clip";
import { describeGrant, GRANT_LIMITS, type Grant } from "../permissions/grants";
import { describeToolCall } from "../permissions/tool-call";
import { destructiveRule } from "../validation/rules/destructive";
import { toolCallSecretRule } from "../validation/rules/secrets";
import type { Kind } from "./kind";

const size = textField("The tool call", LIMITS.document);

const grantText = textField("A grant", LIMITS.label);

const grant = z.discriminatedUnion("type", [
  z.object({ type: z.literal("rule"), tool: grantText, pattern: grantText.optional() }),
  z.object({ type: z.literal("folder"), path: grantText }),
  z.object({ type: z.literal("edits") }),
]) satisfies z.ZodType<Grant>;

export const permissionContent = z.object({
  tool: lineField(200),
  input: z.record(z.string(), z.unknown()).superRefine((input, context) => {
    for (const issue of size.safeParse(JSON.stringify(input)).error?.issues ?? []) context.addIssue({ ...issue });
  }),
  /** What the machine would grant for the session. Releases up to 0.2.0 send none, and can grant none. */
  sessionGrants: z.array(grant).max(GRANT_LIMITS.count).optional(),
});

export const permission: Kind<z.infer<typeof permissionContent>> = {
  content: permissionContent,
  revisable: false,
  title({ tool, input }) {
    const subject = [input.command, input.file_path, input.url].find((value) => typeof value === "string");
    return titleOf(`\`\` ${subject ? `${tool}: ${startOf(subject, 200).replace(/[\s`]+/g, " ")}` : tool} \`\``);
  },
  markdown: ({ tool, input }) => describeToolCall(tool, input),
  sessionGrants: ({ input, sessionGrants = [] }) => sessionGrants.map((grant) => describeGrant(grant, input.command)),
  rules: [destructiveRule, toolCallSecretRule],
  instruction: (decision, who) =>
    decision === "approved"
      ? `${who} allowed this tool call.`
      : `${who} did not allow this tool call. Do not try it another way.`,
};
