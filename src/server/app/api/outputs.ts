// The results of the stable procedures, which docs/api.md lists.

import { z } from "zod";
import { MAKE_IDS } from "@/lib/agents/makes";
import { SESSION_STATUSES } from "@/lib/agents/sessions/session";
import { STOP_CAUSES } from "@/lib/agents/stops/stop";
import { RESULT_REVIEWS } from "@/lib/identity/projects/policy";
import { RISKS } from "@/lib/platform/validation/risk";
import {
  answersSchema,
  commentViewSchema,
  policyRuleSchema,
  reviewStateSchema,
  reviewSummarySchema,
} from "@/lib/reviews/schemas";

const strings = z.array(z.string());

export const idOutput = z.object({ id: z.string() });
export const tokenOutput = idOutput.extend({ token: z.string() });
export const stateOutput = z.object({ state: reviewStateSchema });

export const policyOutput = z.object({
  approvals: z.number(),
  authorMayApprove: z.boolean(),
  requirePlan: z.boolean(),
  permissionPrompts: z.boolean(),
  resultReview: z.enum(RESULT_REVIEWS),
  approvers: z.record(z.string(), strings.optional()),
  rules: z.array(policyRuleSchema),
  exemptAccounts: strings,
  exemptPaths: strings,
});

export const receiptOutput = idOutput.extend({
  taskId: z.string().nullable(),
  digest: z.string(),
  state: reviewStateSchema,
  version: z.number(),
  risk: z.enum(RISKS),
  url: z.string(),
  terminalMayAnswer: z.boolean(),
  warning: z.string().optional(),
});

const application = z.object({
  state: z.enum(["queued", "started", "applied", "failed", "conflict"]),
  attempt: z.number(),
  checkoutId: z.string(),
  byId: z.string(),
  at: z.string(),
  commit: z.string().nullable(),
  detailRef: z.string().nullable(),
});

const summary = reviewSummarySchema.extend({ application: application.optional() });

export const reviewListOutput = z.object({ items: z.array(summary), nextCursor: z.string().nullable() });

export const reviewOutput = summary.extend({
  comments: z.array(commentViewSchema.extend({ line: z.number().nullable() })),
  request: z
    .object({
      entries: z.array(
        z.object({
          text: z.string(),
          question: z.string().optional(),
          isCut: z.boolean().optional(),
          ownerId: z.string(),
        }),
      ),
      gap: z.enum(["private", "removed"]).nullable(),
    })
    .nullable(),
  waiter: z.object({ deadline: z.string().nullable() }).nullable(),
  answers: answersSchema.nullable(),
  givenAnswers: z.record(z.string(), z.union([z.string(), strings])).nullable(),
  seenVersion: z.number().nullable(),
});

const clash = z.object({ line: z.number(), base: z.string(), current: z.string(), proposed: z.string() });

export const applyOutput = z.object({
  state: z.enum([...application.shape.state.options, "discarded", "merged"]),
  digest: z.string(),
  commit: z.string().nullable(),
  message: z.string().optional(),
  conflicts: z.array(z.object({ path: z.string(), reason: z.string(), clashes: z.array(clash) })).optional(),
  ignored: strings.optional(),
});

const flag = z.literal(true).optional();

const stop = idOutput.extend({
  cause: z.enum(STOP_CAUSES),
  taskId: z.string().nullable(),
  byId: z.string(),
  at: z.string(),
  reason: z.string().nullable(),
  receivedAt: z.string().nullable(),
  wasWorking: z.boolean(),
  isHold: flag,
});

export const sessionListOutput = z.array(
  idOutput.extend({
    projectId: z.string(),
    position: z.number(),
    ownerId: z.string(),
    role: z.string().nullable(),
    client: z.string().optional(),
    make: z.enum(MAKE_IDS).optional(),
    target: reviewSummarySchema.shape.target,
    shares: z.boolean().optional(),
    status: z.enum(SESSION_STATUSES),
    reviewId: z.string().nullable(),
    waitsInPrivate: flag,
    asks: flag,
    failure: z.enum(["error", "vanished"]).nullable(),
    exitedAfterError: flag,
    stops: z.array(stop),
    taskIds: strings,
    taskTitle: z.string().nullable(),
    lastMessage: z.string().optional(),
    createdAt: z.string(),
    lastSeenAt: z.string(),
  }),
);
