import { z } from "zod";
import { APPROVAL_MODES } from "@/lib/identity/projects/roles";
import { digestField, idField } from "@/lib/platform/fields";
import { baseSchema, planPathField } from "@/lib/reviews/code/operations";
import { permissionContent } from "@/lib/reviews/kinds/permission";
import { planContent } from "@/lib/reviews/kinds/plan";
import { questionContent } from "@/lib/reviews/kinds/question";
import { outcomeSchema } from "@/lib/reviews/schemas";
import { proposalFields, sourceFields } from "@/lib/reviews/source";
import { eraseFromReview, eraseInput } from "@/server/activity/erasure/review";
import { replyInput, replyToQuestion } from "@/server/reviews/asks/reply";
import { assignReview } from "@/server/reviews/assign";
import { listPaths, openFile } from "@/server/reviews/code/files";
import { addComment, commentInput } from "@/server/reviews/comments/add";
import { applyComment } from "@/server/reviews/comments/apply";
import { listPlaces, placesInput } from "@/server/reviews/comments/list-places";
import { resolveThread } from "@/server/reviews/comments/resolve";
import { confirmPlan } from "@/server/reviews/confirm-plan";
import { decideReview, decisionInput } from "@/server/reviews/decide";
import { editReview } from "@/server/reviews/edit";
import { getReview, markSeen } from "@/server/reviews/get";
import { listInput, listReviews, listWaitingIds } from "@/server/reviews/list";
import { proposalInput, propose, proposeAnyKind } from "@/server/reviews/propose";
import { acknowledge, withdraw } from "@/server/reviews/report";
import { removeRequest, requestFields } from "@/server/reviews/request";
import { unshareReview } from "@/server/reviews/share";
import { compareVersions, readSource, renderVersion } from "@/server/reviews/versions";
import { waitForOutcome, waitInput } from "@/server/reviews/wait";
import { attachableInput, attachInput, attachPlan, listAttachable } from "@/server/tasks/attach";
import { taskMentionsField } from "@/server/tasks/mentioned";
import { listOverlaps } from "@/server/tasks/overlaps";
import { byDigest, byId } from "./inputs";
import { outputOf } from "./output";
import { idOutput, receiptOutput, reviewListOutput, reviewOutput, stateOutput } from "./outputs";
import { agent, anyCaller, person, router } from "./trpc";

const number = z.int().positive();
const byVersion = byId.extend({ number });

export const review = router({
  list: anyCaller
    .input(listInput.prefault({}))
    .output(outputOf(listReviews, reviewListOutput))
    .query(({ ctx, input }) => listReviews(ctx, input)),
  waitingIds: person.query(({ ctx }) => listWaitingIds(ctx)),
  get: anyCaller
    .input(byId)
    .output(outputOf(getReview, reviewOutput))
    .query(({ ctx, input }) => getReview(ctx, input)),
  version: anyCaller.input(byVersion).query(({ ctx, input }) => renderVersion(ctx, input)),
  content: anyCaller.input(byVersion).query(({ ctx, input }) => readSource(ctx, input)),
  diff: anyCaller
    .input(byId.extend({ from: number, to: number }))
    .query(({ ctx, input }) => compareVersions(ctx, input)),
  places: anyCaller.input(placesInput).query(({ ctx, input }) => listPlaces(ctx, input)),
  attachable: person.input(attachableInput).query(({ ctx, input }) => listAttachable(ctx, input)),

  markSeen: person.input(byVersion).mutation(({ ctx, input }) => markSeen(ctx, input)),
  decide: person
    .input(decisionInput)
    .output(outputOf(decideReview, stateOutput))
    .mutation(({ ctx, input }) => decideReview(ctx, input)),
  edit: person.input(byDigest.extend({ markdown: planContent })).mutation(({ ctx, input }) => editReview(ctx, input)),
  assign: person
    .input(byId.extend({ assigneeId: idField.nullable() }))
    .mutation(({ ctx, input }) => assignReview(ctx, input)),
  attach: person.input(attachInput).mutation(({ ctx, input }) => attachPlan(ctx, input)),
  removeRequest: person.input(byId).mutation(({ ctx, input }) => removeRequest(ctx, input)),
  unshare: person.input(byId.extend({ userId: idField })).mutation(({ ctx, input }) => unshareReview(ctx, input)),
  erase: person.input(eraseInput).mutation(({ ctx, input }) => eraseFromReview(ctx, input)),

  propose: agent
    .input(proposalInput)
    .output(outputOf(proposeAnyKind, receiptOutput))
    .mutation(({ ctx, input }) => proposeAnyKind(ctx, input)),
  wait: agent
    .input(waitInput)
    .output(outputOf(waitForOutcome, outcomeSchema))
    .mutation(({ ctx, input, signal }) => waitForOutcome(ctx, input, signal)),
  acknowledge: agent
    .input(
      byDigest.extend({
        mode: z.enum(APPROVAL_MODES).nullish(),
        commentIds: z.array(idField).optional(),
        questionIds: z.array(idField).optional(),
      }),
    )
    .output(outputOf(acknowledge, stateOutput))
    .mutation(({ ctx, input }) => acknowledge(ctx, input)),
  withdraw: agent
    .input(byId.extend({ reason: z.enum(["interrupted", "expired"]), digest: digestField.optional() }))
    .mutation(({ ctx, input }) => withdraw(ctx, input)),
});

export const comment = router({
  add: anyCaller
    .input(commentInput)
    .output(outputOf(addComment, idOutput))
    .mutation(({ ctx, input }) => addComment(ctx, input)),
  reply: agent.input(replyInput).mutation(({ ctx, input }) => replyToQuestion(ctx, input)),
  applySuggestion: person
    .input(byDigest.extend({ approve: z.boolean().optional() }))
    .mutation(({ ctx, input }) => applyComment(ctx, input)),
  resolve: person.input(byId.extend({ resolved: z.boolean() })).mutation(({ ctx, input }) => resolveThread(ctx, input)),
});

const planInput = z.object({
  ...proposalFields,
  ...requestFields,
  taskMentions: taskMentionsField,
  markdown: planContent,
  base: baseSchema.optional(),
});

export const plan = router({
  paths: person.input(byVersion).query(({ ctx, input }) => listPaths(ctx, input)),
  file: person.input(byVersion.extend({ path: planPathField })).query(({ ctx, input }) => openFile(ctx, input)),
  overlaps: person.input(byId).query(({ ctx, input }) => listOverlaps(ctx, input)),
  submit: agent
    .input(planInput)
    .output(outputOf(propose, receiptOutput))
    .mutation(({ ctx, input: { markdown, ...source } }) =>
      propose(ctx, { ...source, kind: "plan", content: markdown }),
    ),
  confirm: agent
    .input(z.object({ ...sourceFields, sessionId: sourceFields.sessionId.unwrap(), markdown: planContent }))
    .mutation(({ ctx, input }) => confirmPlan(ctx, input)),
});

export const question = router({
  ask: agent
    .input(z.object({ ...proposalFields, questions: questionContent }))
    .mutation(({ ctx, input: { questions, ...source } }) =>
      propose(ctx, { ...source, kind: "question", content: questions }),
    ),
});

export const permission = router({
  request: agent
    .input(permissionContent.extend(proposalFields))
    .mutation(({ ctx, input: { tool, input, sessionGrants, ...source } }) =>
      propose(ctx, {
        ...source,
        kind: "permission",
        content: { tool, input, ...(sessionGrants?.length && { sessionGrants }) },
      }),
    ),
});
