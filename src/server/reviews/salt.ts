// Every member can read the digests in the log. Without a salt, a digest would confirm a guess at a private text.
import type { ContentRef } from "@/lib/platform/events/decider";
import type { KindName } from "@/lib/reviews/kinds/traits";
import { isPrivate } from "@/lib/reviews/readers";
import type { Transaction } from "@/server/platform/events/transaction";
import { keyFor } from "@/server/platform/seal";

/** What JSON allows after a value. */
const WHITE_SPACE = " \t\n\r";

type Writer = Pick<Transaction, "secret" | "projectId"> & { actor: { userId: string } };

/** One person always gets the same salt, so that a repeated call is still recognised. */
export function ownSalt({ secret, projectId, actor }: Writer): string {
  if (!secret) throw new Error("A private text cannot be stored without the server's secret.");
  const key = keyFor(secret, `salt/${projectId}/${actor.userId}`);
  return Array.from(key, (byte) => WHITE_SPACE.charAt(byte & 3) + WHITE_SPACE.charAt((byte >> 2) & 3)).join("");
}

/** Empty unless the kind is private. */
export const saltFor = (writer: Writer, kind: KindName) => (isPrivate({ kind }) ? ownSalt(writer) : "");

/** The ref that this content gets now, and then any that it may have from release 0.1.0, which used no salt. */
export function refsOf(transaction: Transaction, kind: KindName, content: unknown): [ContentRef, ...ContentRef[]] {
  const salt = saltFor(transaction, kind);
  return salt ? [transaction.put(content, salt), transaction.put(content)] : [transaction.put(content)];
}
