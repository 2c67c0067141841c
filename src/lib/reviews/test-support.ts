// For tests only: the commands of a review that Ada's agent proposes.

import { DEFAULT_POLICY, type Policy } from "@/lib/identity/projects/policy";
import { STREAM_ID } from "@/lib/platform/events/given";
import { type ReviewCommand, versionDigestOf } from "./decide";
import type { KindName } from "./kinds/traits";
import { policyRequirement } from "./requirement";
import type { Decision } from "./review";

type Command<Type> = Extract<ReviewCommand, { type: Type }>;

/** A version's text is its own content ref here. */
export const digestFor = (number: number, text: string) => versionDigestOf(STREAM_ID, number, text, null);
export const FIRST = digestFor(1, "first");
export const SECOND = digestFor(2, "second");

export const requirementOf = (policy: Partial<Policy> = {}) =>
  policyRequirement({ ...DEFAULT_POLICY, ...policy }, "plan", "ada");

const versionOf = (text: string) => ({
  contentRef: text,
  titleRef: "title",
  reportRef: "report",
  requirement: requirementOf(),
  risk: "low" as const,
  errors: 0,
  gatedBy: [],
});

export const propose = (kind: KindName, text: string, more: Partial<Command<"propose">> = {}): Command<"propose"> => ({
  type: "propose",
  kind,
  taskId: null,
  targetRef: null,
  sessionKey: "session",
  worktreeKey: null,
  branchKey: null,
  ...versionOf(text),
  ...more,
});

export const edit = (text: string, more: Partial<Command<"edit">> = {}): Command<"edit"> => ({
  type: "edit",
  digest: FIRST,
  ...versionOf(text),
  ...more,
});

export const vote = (decision: Decision, more: Partial<Command<"decide">> = {}): Command<"decide"> => ({
  type: "decide",
  digest: FIRST,
  decision,
  role: "reviewer",
  answersRef: null,
  ...more,
});
