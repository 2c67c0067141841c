import { auditInput, listAudit } from "@/server/activity/audit/read";
import { person, router } from "./trpc";

export const audit = router({
  list: person.input(auditInput).query(({ ctx, input }) => listAudit(ctx, input)),
});
