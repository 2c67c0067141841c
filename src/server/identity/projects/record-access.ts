import type { AccessEvent } from "@/lib/identity/projects/project";
import type { Transaction } from "@/server/platform/events/transaction";
import { projects } from "../areas";

export const recordAccess = (transaction: Transaction, event: AccessEvent, eventId?: string) =>
  transaction.execute(projects, transaction.projectId, { type: "recordAccess", event }, eventId);
