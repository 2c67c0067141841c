import { z } from "zod";
import { digestField, idField } from "@/lib/fields";
import { APPROVAL_MODES } from "@/lib/project/roles";
import { permissionContent } from "@/lib/review/kinds/permission";
import { planContent } from "@/lib/review/kinds/plan";
import { questionContent } from "@/lib/review/kinds/question";
import { proposalFields, sourceFields } from "@/lib/review/source";
import { addComment, commentInput } from "../comment/add";
import { applyComment } from "../comment/apply";
import { listPlaces, placesInput } from "../comment/list-places";
import { resolveThread } from "../comment/resolve";
import { eraseFromReview, eraseInput } from "../erasure/review";
import { confirmPlan } from "../plan/confirm";
import { assignReview } from "../review/assign";
import { decideReview, decisionInput } from "../review/decide";
import { editReview } from "../review/edit";
import { getReview, markSeen } from "../review/get";
import { listInput, listReviews, listWaitingIds } from "../review/list";
import { proposalInput, propose, proposeAnyKind } from "../review/propose";
import { acknowledge, withdraw } from "../review/report";
import { unshareReview } from "../review/share";
import { compareVersions, readSource, renderVersion } from "../review/versions";
import { waitForOutcome, waitInput } from "../review/wait";
import { byDigest, byId } from "./inputs";
import { agent, anyCaller, person, router } from "./trpc";

const number = z.int().positive();
const byVersion = byId.extend({ number });

export const review = router({
  list: anyCaller.input(listInput.prefault({})).query(({ ctx, input }) => listReviews(ctx, input)),
  waitingIds: person.query(({ ctx }) => listWaitingIds(ctx)),
  get: anyCaller.input(byId).query(({ ctx, input }) => getReview(ctx, input)),
  version: anyCaller.input(byVersion).query(({ ctx, input }) => renderVersion(ctx, input)),
  content: anyCaller.input(byVersion).query(({ ctx, input }) => readSource(ctx, input)),
  diff: anyCaller
    .input(byId.extend({ from: number, to: number }))
    .query(({ ctx, input }) => compareVersions(ctx, input)),
  places: anyCaller.input(placesInput).query(({ ctx, input }) => listPlaces(ctx, input)),

  markSeen: person.input(byVersion).mutation(({ ctx, input }) => markSeen(ctx, input)),
  decide: person.input(decisionInput).mutation(({ ctx, input }) => decideReview(ctx, input)),
  edit: person.input(byDigest.extend({ markdown: planContent })).mutation(({ ctx, input }) => editReview(ctx, input)),
  assign: person
    .input(byId.extend({ assigneeId: idField.nullable() }))
    .mutation(({ ctx, input }) => assignReview(ctx, input)),
  unshare: person.input(byId.extend({ userId: idField })).mutation(({ ctx, input }) => unshareReview(ctx, input)),
  erase: person.input(eraseInput).mutation(({ ctx, input }) => eraseFromReview(ctx, input)),

  propose: agent.input(proposalInput).mutation(({ ctx, input }) => proposeAnyKind(ctx, input)),
  wait: agent.input(waitInput).mutation(({ ctx, input, signal }) => waitForOutcome(ctx, input, signal)),
  acknowledge: agent
    .input(byDigest.extend({ mode: z.enum(APPROVAL_MODES).nullish(), commentIds: z.array(idField).optional() }))
    .mutation(({ ctx, input }) => acknowledge(ctx, input)),
  withdraw: agent
    .input(byId.extend({ reason: z.enum(["interrupted", "expired"]), digest: digestField.optional() }))
    .mutation(({ ctx, input }) => withdraw(ctx, input)),
});

export const comment = router({
  add: anyCaller.input(commentInput).mutation(({ ctx, input }) => addComment(ctx, input)),
  applySuggestion: person.input(byDigest).mutation(({ ctx, input }) => applyComment(ctx, input)),
  resolve: person.input(byId.extend({ resolved: z.boolean() })).mutation(({ ctx, input }) => resolveThread(ctx, input)),
});

export const plan = router({
  submit: agent
    .input(z.object({ ...proposalFields, markdown: planContent }))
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
    .mutation(({ ctx, input: { tool, input, ...source } }) =>
      propose(ctx, { ...source, kind: "permission", content: { tool, input } }),
    ),
});
