import { z } from "zod";
import { redactCredentials } from "@/lib/platform/credentials/scan";
import { filledTextField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { fenced } from "@/lib/platform/markdown/fenced";
import { REPLY_TOOL } from "@/lib/reviews/asks/words";
import { isDecided } from "@/lib/reviews/review";
import { MAX_WAIT_SECONDS, waitUpTo } from "@/lib/reviews/tool-wait";
import { defineTool, type ToolContext } from "../tool";

export const waitSeconds = z
  .number()
  .min(0)
  .max(MAX_WAIT_SECONDS)
  .default(MAX_WAIT_SECONDS)
  .describe("How long this one call waits before it reports that the review is still pending.");

const AFTER_ANSWERING = "When you have answered, call wait_for_decision with this id and digest.";

/** Waits for a while, and tells the model the decision or how to go on waiting. */
export async function awaitDecision(
  { api, signal, recordAnswers, holdWrites }: ToolContext,
  review: { id: string; digest?: string; warning?: string },
  seconds: number,
  whilePending = "Call wait_for_decision with this id and digest, and do nothing else until it is decided.",
) {
  const { id, digest, warning } = review;
  // The model can act on a warning now, so that is not kept waiting.
  const outcome = await waitUpTo(warning ? 0 : seconds * 1000, (waitMs) =>
    api.review.wait.mutate({ id, digest, waitMs, takesQuestions: true }, { signal }),
  );
  const { state, taskId, url, approved, commentIds, questions } = outcome;
  if (questions) await holdWrites?.();
  signal.throwIfAborted();
  const paragraphs = [
    JSON.stringify({
      state,
      id,
      taskId,
      digest: state === "pending" ? (digest ?? outcome.digest) : outcome.digest,
      url,
    }),
    questions?.message ?? outcome.message,
  ];
  if (state === "pending" && warning) paragraphs.push(warning);
  if (state === "pending") paragraphs.push(questions ? AFTER_ANSWERING : whilePending);
  if (approved?.edited) paragraphs.push("The approved text:", fenced(approved.content));
  if (outcome.answers) await recordAnswers?.(outcome.answers).catch(() => {});
  // A failure here must not keep the answer from the model: the acknowledgement may have been stored all the same.
  if (questions || (state !== "superseded" && isDecided(state)))
    await api.review.acknowledge
      .mutate({ id, digest: outcome.digest, commentIds, questionIds: questions?.ids })
      .catch(() => {});
  return paragraphs.join("\n\n");
}

const submitPlan = defineTool({
  name: "submit_plan",
  description:
    "Submit your plan for the team's approval, and wait for the decision. Start the work only once the state is approved. After a request for changes, submit the revised plan in the same way. Submitting the same text again is safe.",
  input: z.object({
    markdown: z.string().describe("The whole plan, in Markdown, beginning with a heading."),
    taskId: z.string().optional().describe("The task that this plan is for. Leave it out to start a new one."),
    waitSeconds,
  }),
  readOnly: true,
  async run({ waitSeconds, ...plan }, context) {
    const { source, submitPlan: submit = context.api.plan.submit.mutate } = context;
    return awaitDecision(context, await submit({ ...plan, ...source }), waitSeconds);
  },
});

const ask = defineTool({
  name: "ask",
  description:
    "Ask the person you work for a question, on whichever device they have at hand, and wait for the answer.",
  input: z.object({
    question: z.string(),
    options: z
      .array(z.string())
      .default([])
      .describe("Answers to choose from in one tap. They can always write their own."),
    multiSelect: z.boolean().default(false),
    waitSeconds,
  }),
  readOnly: true,
  async run({ question, options, multiSelect, waitSeconds }, context) {
    const questions = [{ question, multiSelect, options: options.map((label) => ({ label })) }];
    return awaitDecision(context, await context.api.question.ask.mutate({ questions, ...context.source }), waitSeconds);
  },
});

const waitForDecision = defineTool({
  name: "wait_for_decision",
  description:
    "Go on waiting for a review that is still pending. People can take hours: call this again each time it reports pending.",
  input: z.object({
    id: z.string(),
    digest: z.string().optional().describe("The digest that came with the id."),
    waitSeconds,
  }),
  readOnly: true,
  run: ({ waitSeconds, ...review }, context) => awaitDecision(context, review, waitSeconds),
});

const reply = defineTool({
  name: REPLY_TOOL,
  description:
    "Answer a question that a reviewer has asked about your plan or result. The answer is posted in the question's thread, where the whole project can read it.",
  input: z.object({
    questionId: z.string().describe("The id that came with the question."),
    text: filledTextField("The answer", LIMITS.message).describe("The answer, in plain text. Keep it short."),
  }),
  readOnly: true,
  // Over stdio this runs on the agent's machine, so credentials never leave it.
  run: async ({ questionId, text }, { api }) =>
    (await api.comment.reply.mutate({ questionId, text: redactCredentials(text) })).message,
});

export const reviewTools = [submitPlan, ask, waitForDecision, reply];
