import { z } from "zod";
import { changeOf, MAX_FILES } from "@/lib/harness/change-sets/change-set";
import type { Order } from "@/lib/harness/change-sets/operations";
import { fileText, wordingFields } from "@/lib/harness/change-sets/proposal";
import { digestOfText } from "@/lib/platform/digest";
import { Refusal } from "@/lib/platform/refusal";
import { versionDigestOf } from "@/lib/reviews/decide";

const side = z.object({ path: z.string(), real: z.string(), text: fileText, executable: z.boolean() }).nullable();
const contentSchema = z.object({
  ...wordingFields,
  changes: z
    .array(z.object({ before: side, after: side }).transform(({ before, after }) => changeOf(before, after)))
    .min(1)
    .max(MAX_FILES),
});
const targetSchema = z.object({ worktree: z.string(), branch: z.string().nullable() });

export const DIGEST_TRAILER = "Countersign-Digest";

/** What is to be written and where, taken only from the texts that the approved digest covers. */
export function readOrder({ version, elsewhere, approvers, applier }: Order) {
  const { id, number, digest, content, target } = version;
  if (versionDigestOf(id, number, digestOfText(content), digestOfText(target)) !== digest)
    throw new Refusal("invalid", "What the server sent is not what was approved.");
  const { title, summary, changes } = contentSchema.parse(JSON.parse(content));
  const signed = ({ name, email }: Order["approvers"][number]) => `${name.replace(/[<>]/g, "")} <${email}>`;
  const trailers = [
    `Countersign-Review: ${id}`,
    `${DIGEST_TRAILER}: ${digest}`,
    ...approvers.map((approver) => `Approved-by: ${signed(approver)}`),
    `Applied-by: ${signed(applier)}`,
  ];
  // Indent any line of the proposer's text that git could read as a trailer or as the end of the message.
  const prose = [title, summary.replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, "").trim()]
    .filter(Boolean)
    .join("\n\n")
    .replace(/^(?=---|\S+ -{24} >8|Countersign-|(?:Approved|Applied)-by)/gim, "  ");
  const message = `${prose}\n\n${trailers.join("\n")}\n`;
  return { changes, message, ...(elsewhere ?? targetSchema.parse(JSON.parse(target))) };
}
