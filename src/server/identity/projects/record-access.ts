import type { AccessEvent } from "@/lib/identity/projects/project";
import { projects } from "@/server/platform/events/areas";
import type { Transaction } from "@/server/platform/events/transaction";

export const recordAccess = (transaction: Transaction, event: AccessEvent, eventId?: string) =>
  transaction.execute(projects, transaction.projectId, { type: "recordAccess", event }, eventId);
