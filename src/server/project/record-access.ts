import type { AccessEvent } from "@/lib/project/project";
import { projects } from "../events/areas";
import type { Transaction } from "../events/transaction";

export const recordAccess = (transaction: Transaction, event: AccessEvent, eventId?: string) =>
  transaction.execute(projects, transaction.projectId, { type: "recordAccess", event }, eventId);
