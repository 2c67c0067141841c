import { z } from "zod";
import { idField, pathField } from "@/lib/platform/fields";
import { defineOperations } from "@/lib/platform/operation";

export const MAX_LISTED = 50;

export const REFRESH_OPERATIONS = defineOperations({
  "session.notify": {
    input: z.object({ sessionId: idField, revision: z.int32().min(1), paths: z.array(pathField).max(MAX_LISTED) }),
    output: z.null(),
    timeoutMs: 10_000,
  },
  "vcm.raiseRevision": { input: z.object({}), output: z.null(), timeoutMs: 10_000 },
});
