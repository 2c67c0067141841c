import { CHANGE_SET_OPERATIONS } from "@/lib/harness/change-sets/operations";
import { ENGINEER_OPERATIONS } from "@/lib/harness/engineer/operations";
import { FIXED_OPERATIONS } from "@/lib/harness/fixed/operations";
import { REFRESH_OPERATIONS } from "@/lib/harness/refresh/operations";
import { SCAN_OPERATIONS } from "@/lib/harness/scan-upload";
import { ISSUE_OPERATIONS } from "@/lib/issues/operations";
import { PLAN_OPERATIONS } from "@/lib/reviews/code/operations";

/** All that a server can ask of a connector. No input names a program to run. */
export const OPERATIONS = {
  ...SCAN_OPERATIONS,
  ...CHANGE_SET_OPERATIONS,
  ...ISSUE_OPERATIONS,
  ...REFRESH_OPERATIONS,
  ...ENGINEER_OPERATIONS,
  ...FIXED_OPERATIONS,
  ...PLAN_OPERATIONS,
};

export type OperationName = keyof typeof OPERATIONS;
