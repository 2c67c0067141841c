// What reviews need from the domains above them. `src/server/app/registry.ts` supplies it.
import type { ContentRef } from "@/lib/platform/events/decider";
import type { Risk } from "@/lib/platform/validation/risk";
import type { Kinds } from "@/lib/reviews/kinds/kind";
import type { Review, WithdrawalReason } from "@/lib/reviews/review";
import type { Db } from "@/server/platform/db/client";
import type { Transaction } from "@/server/platform/events/transaction";
import type { Proposal } from "./propose";

export type StoredProposal = Proposal & { titleRef: ContentRef; contentRef: ContentRef };

export interface TaskHooks {
  find(transaction: Transaction, taskId: string): Promise<{ risk: Risk } | null>;
  /** The id of the task for a proposal whose kind `opensTask`. It may be a new task's. */
  taskFor(transaction: Transaction, proposal: StoredProposal, continued: Review | null): Promise<string>;
  /** The task that a proposal names, or the one to which a reviewer has moved that task's plan. */
  meantBy(transaction: Transaction, proposal: Proposal): Promise<string | undefined>;
  /** Why an approval that the agent has received may not be given to it again, or null if it may. */
  lapseSinceDelivery(db: Db, review: Review): Promise<WithdrawalReason | null>;
}

declare module "@/server/platform/events/registry" {
  interface Registry {
    kinds: Kinds;
    taskHooks: TaskHooks;
  }
}
