import { z } from "zod";
import { lineField, textField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { fenced } from "@/lib/platform/markdown/fenced";
import { titleOf } from "@/lib/platform/markdown/title";
import { destructiveRule } from "../validation/rules/destructive";
import { toolCallSecretRule } from "../validation/rules/secrets";
import type { Kind } from "./kind";

const size = textField("The tool call", LIMITS.document);

export const permissionContent = z.object({
  tool: lineField(200),
  input: z.record(z.string(), z.unknown()).superRefine((input, context) => {
    for (const issue of size.safeParse(JSON.stringify(input)).error?.issues ?? []) context.addIssue({ ...issue });
  }),
});

/** A plain name stays on its line. Any other gets a block of its own, where it cannot be taken for markup. */
const named = (text: string) => (/^[\w.-]+$/.test(text) ? ` **\`${text}\`**` : `\n\n${fenced(text)}`);

function describeField([name, value]: [string, unknown]): string {
  const shown =
    typeof value === "string"
      ? fenced(value, name === "command" ? "bash" : "")
      : fenced(JSON.stringify(value, null, 2), "json");
  return `${named(name).trimStart()}\n\n${shown}`;
}

export const permission: Kind<z.infer<typeof permissionContent>> = {
  content: permissionContent,
  revisable: false,
  title({ tool, input }) {
    const subject = [input.command, input.file_path, input.url].find((value) => typeof value === "string");
    return titleOf(`\`\` ${subject ? `${tool}: ${subject.slice(0, 200).replace(/[\s`]+/g, " ")}` : tool} \`\``);
  },
  markdown: ({ tool, input }) =>
    [`The agent asks to use this tool:${named(tool)}`, ...Object.entries(input).map(describeField)].join("\n\n"),
  rules: [destructiveRule, toolCallSecretRule],
  instruction: (decision, who) =>
    decision === "approved"
      ? `${who} allowed this tool call.`
      : `${who} did not allow this tool call. Do not try it another way.`,
};
