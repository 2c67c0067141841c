import { auditInput, listAudit } from "../audit/read";
import { person, router } from "./trpc";

export const audit = router({
  list: person.input(auditInput).query(({ ctx, input }) => listAudit(ctx, input)),
});
