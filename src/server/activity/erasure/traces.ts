// A member's personal data in a project's content. Their proposals are the team's record, and stay.

import type { SessionDetails } from "@/lib/agents/sessions/session";
import type { ContentRef } from "@/lib/platform/events/decider";
import { ERASED } from "@/lib/platform/events/erasure";
import { groupBy } from "@/lib/platform/group";
import type { Target } from "@/lib/repositories/target";
import type { Transaction } from "@/server/platform/events/transaction";

interface Use {
  ref: ContentRef;
  type: string;
  field: string;
  userId: string;
  byAgent: boolean;
}

const NO_TARGET: Target = { machine: ERASED, repository: ERASED, worktree: ERASED, branch: null };
const NO_DETAILS: SessionDetails = { role: null, target: null };

/** Replacements, by field, for the places where their agents ran. */
const PLACES: Record<string, unknown> = { targetRef: NO_TARGET, detailsRef: NO_DETAILS };

const identifiesMember = ({ type, field }: Use) => type === "token.created" || field === "loginRef";

/** Such an event only repeats a ref, which does not make the text its actor's. Places come from agents alone. */
const repeatsRef = ({ type, field, byAgent }: Use) => type === "token.revoked" || (field in PLACES && !byAgent);

/** Every use, by anybody, of each content that this person's events refer to. */
const usesOf = ({ db, projectId }: Transaction, userId: string) => db.$queryRaw<Use[]>`
  WITH uses AS MATERIALIZED (
    SELECT DISTINCT value AS ref, type, key AS field, actor->>'userId' AS "userId", actor->>'kind' = 'agent' AS "byAgent"
    FROM "Event", jsonb_each_text(data)
    WHERE "projectId" = ${projectId} AND key LIKE '%Ref' AND value IS NOT NULL
  ) SELECT * FROM uses WHERE ref IN (SELECT ref FROM uses WHERE "userId" = ${userId})`;

/** Skips content that has another use too, such as a token name that equals somebody else's or the project's. */
export async function tracesOf(transaction: Transaction, userId: string) {
  const isPersonal = (use: Use) => use.userId === userId && (use.field in PLACES || identifiesMember(use));
  const traces: [ContentRef, unknown][] = [];
  const uses = (await usesOf(transaction, userId)).filter((use) => !repeatsRef(use));
  for (const [ref, sameRef] of groupBy(uses, ({ ref }) => ref)) {
    if (sameRef.every(isPersonal)) traces.push([ref, PLACES[sameRef[0]?.field ?? ""] ?? ERASED]);
  }
  return traces;
}
