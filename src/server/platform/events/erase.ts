import { digestOfText } from "@/lib/platform/digest";
import type { ContentRef } from "@/lib/platform/events/decider";
import { type Erasure, erasureDecider } from "@/lib/platform/events/erasure";
import type * as Tables from "../db/generated/client";
import { newId } from "../ids";
import { defineArea } from "./area";

import type { StoredContent } from "./contents";
import type { Transaction } from "./transaction";

export const erasures = defineArea<Tables.Erasure>("Erasure")(erasureDecider, () => ({}));

/** `stored` maps each ref to its row's new JSON. */
async function replaceContent(transaction: Transaction, erasure: Erasure, stored: Record<ContentRef, string>) {
  const { db, projectId } = transaction;
  await transaction.open(erasures, newId(), erasure);
  await db.$executeRaw`
    UPDATE "Content" SET json = stored.value FROM jsonb_each_text(${JSON.stringify(stored)}::jsonb) stored
    WHERE "projectId" = ${projectId} AND digest = stored.key`;
  transaction.erasedRefs.push(...Object.keys(stored));
}

/**
 * Permanently erases stored content, wherever the project uses it. The caller checks permission. Each ref is paired
 * with its replacement: `ERASED` for a text, or else an empty value of the same shape. Even an empty list makes servers
 * and browsers drop their cached copies of the project's content.
 */
export async function eraseContent(
  transaction: Transaction,
  placeholders: [ContentRef, unknown][],
  versionDigests?: string[],
) {
  const tombstones = Object.fromEntries(placeholders.map(([ref, placeholder]) => [ref, JSON.stringify(placeholder)]));
  await replaceContent(transaction, { tombstones, ...(versionDigests && { versionDigests }) }, tombstones);
}

/** Stores each redacted content under its old ref. The log gets only its digest, so it can still be erased later. */
export function redactContent(transaction: Transaction, left: StoredContent[]) {
  const redactions = Object.fromEntries(left.map(({ digest, json }) => [digest, digestOfText(json)]));
  const stored = Object.fromEntries(left.map(({ digest, json }) => [digest, json]));
  return replaceContent(transaction, { tombstones: {}, redactions }, stored);
}
