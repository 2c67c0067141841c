// The shapes in which the API shows reviews. Code that runs in a browser imports only their types, which leaves out zod.

import { z } from "zod";
import { APPROVAL_MODES } from "@/lib/identity/projects/roles";
import { RISKS } from "@/lib/platform/validation/risk";
import { ASK_STAGES } from "./asks/ask";
import { KIND_NAMES } from "./kinds/traits";
import { DECISIONS, REVIEW_STATES, WITHDRAWALS, type WithdrawalReason } from "./review";

const strings = z.array(z.string());
const flag = z.literal(true).optional();
const approvalMode = z.enum(APPROVAL_MODES).nullable();
const withdrawalReason = z.enum(Object.keys(WITHDRAWALS) as WithdrawalReason[]);

export const reviewStateSchema = z.enum(REVIEW_STATES);
export const answersSchema = z.record(z.string(), z.string());

const need = z.object({ approvals: z.number(), authorMayApprove: z.boolean(), approverIds: strings });

export const policyRuleSchema = need.extend({
  when: z.union([z.object({ risk: z.enum(RISKS) }), z.object({ paths: strings })]),
});

export const requirementSchema = need.extend({
  /** The stricter rules that apply, each to be met as well. */
  rules: z.array(policyRuleSchema),
  /** Whether the agent's owner may answer at their own terminal instead. */
  terminalMayAnswer: z.boolean(),
});

export const versionInfoSchema = z.object({
  number: z.number(),
  digest: z.string(),
  at: z.string(),
  authorIds: strings,
  /** Who made this version in the browser; null when the agent submitted it. */
  editorId: z.string().nullable(),
  requirement: requirementSchema,
  risk: z.enum(RISKS),
  /** How long a plan takes to read. Earlier releases did not store it. */
  minutes: z.number().optional(),
  /** The commit that a plan was written against, and the name of the copy that its machine keeps. */
  base: z.object({ commit: z.string(), record: z.string() }).optional(),
  /** How many of its findings block approval. */
  errors: z.number(),
  /** The validation rules that require a decision in a browser, even where the policy lets the terminal answer. */
  gatedBy: strings,
  votes: z.array(z.object({ userId: z.string(), decision: z.enum(DECISIONS), at: z.string() })),
  /** It was approved with "Allow for this session". */
  forSession: flag,
  /** The versions, made by reviewers, with changes that a resubmission dropped and that this one lacks. */
  lacksEdits: z.array(z.number()).optional(),
  /** Its text has been erased. */
  erased: flag,
  /** The new comments in the last answer to the agent, which may not have received that answer. */
  sentCommentIds: strings.optional(),
  /** The comments that the agent has confirmed receiving with this version's outcome. */
  receivedCommentIds: strings.optional(),
  /** Its decision was delivered by release 0.1.0, which did not record the comments that went along. */
  deliveredWithoutRecord: flag,
});

export const reviewInfoSchema = z.object({
  id: z.string(),
  kind: z.enum(KIND_NAMES),
  taskId: z.string().nullable(),
  /** The member whose agent proposed it. */
  ownerId: z.string(),
  /** Set when that member proposed it in a browser, with no agent. */
  byPerson: flag,
  /** The people whom its owner has invited into a private review. */
  guestIds: strings.optional(),
  /** Guests who were removed. Their browsers may still have the review cached. */
  formerGuestIds: strings.optional(),
  state: reviewStateSchema,
  versions: z.array(versionInfoSchema),
  assigneeId: z.string().nullable(),
  /** Rises with each change to its request, which lists and live updates do not carry. */
  requestRevision: z.number().optional(),
  /** The comments that reviewers have put to the agent as questions. */
  asks: z
    .array(
      z.object({ id: z.string(), threadId: z.string(), byId: z.string(), stage: z.enum(ASK_STAGES), byMessage: flag }),
    )
    .optional(),
  /** A question ended the agent's wait, and it has since neither gone back to it nor received a decision. */
  isAnswering: flag,
  /** Set once the agent has the decision on the current version. */
  delivery: z.object({ at: z.string(), mode: approvalMode }).nullable(),
  withdrawal: z.object({ at: z.string(), reason: withdrawalReason }).nullable(),
  openedAt: z.string(),
  updatedAt: z.string(),
});

export const reviewSummarySchema = reviewInfoSchema.extend({
  projectId: z.string(),
  /** The log position of its last change: of two copies, the higher is the newer. */
  position: z.number(),
  title: z.string(),
  digest: z.string(),
  target: z
    .object({
      machine: z.string(),
      repository: z.string(),
      worktree: z.string(),
      branch: z.string().nullable(),
      repositoryId: z.string().optional(),
      folder: z.string().optional(),
    })
    .nullable(),
  /** The decision has had its effect: the agent has it, or it is applied. */
  delivered: z.boolean(),
});

export const commentViewSchema = z.object({
  id: z.string(),
  reviewId: z.string(),
  /** The version that the writer was reading. */
  version: z.number(),
  /** The thread's first comment; null for that comment itself. */
  replyTo: z.string().nullable(),
  /** Set on the note that went with a decision. */
  decision: z.enum(DECISIONS).nullable(),
  mentionIds: strings,
  /** It was put to the agent as a question. */
  ask: flag,
  /** Set on the agent's answer: the people who had asked. */
  askerIds: strings.optional(),
  authorId: z.string(),
  byAgent: z.boolean(),
  at: z.string(),
  /** The log position at which it was added: the one order that everybody sees. */
  order: z.number(),
  resolvedById: z.string().nullable(),
  position: z.number(),
  body: z.string(),
  anchor: z
    .object({
      quote: z.string(),
      prefix: z.string(),
      suffix: z.string(),
      start: z.number(),
      offset: z.number().optional(),
      source: z.object({ start: z.number(), end: z.number() }).optional(),
      file: z
        .object({
          path: z.string(),
          side: z.enum(["before", "after"]),
          line: z.number(),
          commit: z.string().optional(),
        })
        .optional(),
    })
    .nullable(),
  /** Text to put in the anchored passage's place. Empty means: remove it. */
  suggestion: z.string().nullable(),
});

/** What an agent is told of its review. */
export const outcomeSchema = z.object({
  id: z.string(),
  taskId: z.string().nullable(),
  url: z.string(),
  /** "superseded": the text that this agent waits for was replaced by a later submission. */
  state: z.enum([...REVIEW_STATES, "superseded"]),
  digest: z.string(),
  version: z.number(),
  /** For the model: what happened, what to do now, and the reviewers' words. */
  message: z.string(),
  /** The reviewers' words alone. */
  feedback: z.string().optional(),
  /** The comments in `feedback` that the agent has not received yet, for `review.acknowledge`. */
  commentIds: strings.optional(),
  approved: z.object({ content: z.string(), edited: z.boolean(), mode: approvalMode, forSession: flag }).optional(),
  answers: answersSchema.optional(),
  /** Only for a wait that takes questions, while it is pending. `message` is for the model, `notice` for its owner. */
  questions: z.object({ ids: strings, message: z.string(), notice: z.string() }).optional(),
  withdrawal: withdrawalReason.optional(),
});
