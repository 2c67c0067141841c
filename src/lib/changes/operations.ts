import { z } from "zod";
import { textDigestField } from "../harness/report";
import { MOST_FILES } from "./change-set";

export const CHANGE_OPERATIONS = {
  /** Whether the connector's own run of an installer wrote all of these. */
  "changeSet.vouch": {
    input: z.object({ vouchers: z.array(textDigestField).max(MOST_FILES) }),
    output: z.boolean(),
    timeoutMs: 10_000,
  },
};
