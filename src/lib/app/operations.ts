import { z } from "zod";
import { CHANGE_OPERATIONS } from "@/lib/harness/change-sets/operations";
import { ENGINEER_OPERATIONS } from "@/lib/harness/engineer/operations";
import { FIXED_OPERATIONS } from "@/lib/harness/fixed/operations";
import { REFRESH_OPERATIONS } from "@/lib/harness/refresh/operations";
import { ISSUE_OPERATIONS } from "@/lib/issues/operations";
import type { RefusalCode } from "@/lib/platform/refusal";

interface Operation {
  /** The connector checks this itself, since it does not take the server's word. */
  input: z.ZodType;
  output: z.ZodType;
  timeoutMs: number;
}

/** All that a server can ask of a connector. No input names a program to run. */
export const OPERATIONS = {
  "harness.rescan": { input: z.object({}), output: z.null(), timeoutMs: 60_000 },
  ...CHANGE_OPERATIONS,
  ...ISSUE_OPERATIONS,
  ...REFRESH_OPERATIONS,
  ...ENGINEER_OPERATIONS,
  ...FIXED_OPERATIONS,
} satisfies Record<string, Operation>;

export type OperationName = keyof typeof OPERATIONS;
export type InputOf<Name extends OperationName> = z.infer<(typeof OPERATIONS)[Name]["input"]>;
export type OutputOf<Name extends OperationName> = z.infer<(typeof OPERATIONS)[Name]["output"]>;

export type Answer = { output: unknown } | { refusal: { code: RefusalCode; message: string } };

/** The server closes a socket that sends it 100 kB at once. More than this goes by a procedure. */
export const MAX_ANSWER_BYTES = 90 * 1024;
