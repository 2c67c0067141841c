import { z } from "zod";
import { redactDraft } from "@/lib/issues/findings";
import { digestField, idField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import { currentVersion } from "@/lib/reviews/review";
import type { Context } from "@/server/platform/context";
import type { Transaction } from "@/server/platform/events/transaction";
import { issues } from "./areas";
import { changeDraft, type Found, requireText } from "./find";
import { privacyOf, requireLatest } from "./privacy";
import { requireSendable, storeVersion } from "./store";

const keys = z.array(idField).min(1).max(20_000);
/** Without keys: every finding that nobody has kept. */
export const redactInput = z.object({ id: idField, digest: digestField, keys: keys.optional() });
export const keepInput = redactInput.extend({ keys, keep: z.boolean().default(true) });

async function findingsFor({ db }: Transaction, found: Found, { digest, keys }: z.infer<typeof redactInput>) {
  requireLatest(found, digest);
  if (found.review.state !== "pending") throw new Refusal("conflict", "This draft can no longer be changed.");
  const wanted = keys && new Set(keys);
  const { findings } = await privacyOf(db, found);
  const chosen = findings.filter(({ key, keptById }) => (wanted ? wanted.has(key) : !keptById));
  if (wanted && chosen.length === 0) throw new Refusal("not_found", "This version has no such finding.");
  return chosen;
}

export const redactFindings = (context: Context, input: z.infer<typeof redactInput>) =>
  changeDraft(context, "review", input.id, async (transaction, found) => {
    const findings = await findingsFor(transaction, found, input);
    const draft = redactDraft(
      await requireText(transaction.db, found.projectId, currentVersion(found.review)),
      findings,
    );
    requireSendable(draft);
    const { review } = await storeVersion(transaction, found.review, draft, { onlyRedacts: true });
    return { digest: currentVersion(review).digest };
  });

export const keepFindings = (context: Context, input: z.infer<typeof keepInput>) =>
  changeDraft(context, "review", input.id, async (transaction, found) => {
    const findings = await findingsFor(transaction, found, input);
    if (findings.some(({ kind }) => kind === "credential"))
      throw new Refusal("invalid", "A credential can only be removed.");
    const type = input.keep ? "issue.kept" : "issue.unkept";
    await transaction.execute(issues, input.id, { type, keys: [...new Set(findings.map(({ key }) => key))] });
  });
