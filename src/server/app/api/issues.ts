import { z } from "zod";
import { idField } from "@/lib/platform/fields";
import { checkNow } from "@/server/issues/check";
import { draftInput, draftIssue } from "@/server/issues/draft";
import { editDraft, editInput } from "@/server/issues/edit";
import { draftFromFeedback, feedbackInput, listFeedback } from "@/server/issues/feedback";
import { getDraft, listDrafts } from "@/server/issues/get";
import { removeToken, saveToken, showAccount, tokenInput } from "@/server/issues/github/account";
import { previewDraft } from "@/server/issues/preview";
import { refreshDraft } from "@/server/issues/reconcile";
import { recordInput, recordUrl, reopenDraft } from "@/server/issues/record";
import { keepFindings, keepInput, redactFindings, redactInput } from "@/server/issues/resolve";
import { submitDraft, submitInput } from "@/server/issues/submit";
import { setTarget, showSettings, targetInput } from "@/server/issues/target";
import { byDigest, byId, inProject } from "./inputs";
import { anyCaller, person, router } from "./trpc";

export const issue = router({
  list: anyCaller.input(inProject).query(({ ctx, input }) => listDrafts(ctx, input)),
  get: anyCaller.input(byId).query(({ ctx, input }) => getDraft(ctx, input)),
  settings: anyCaller.input(inProject).query(({ ctx, input }) => showSettings(ctx, input)),
  feedback: person.input(z.object({ checkoutId: idField })).query(({ ctx, input }) => listFeedback(ctx, input)),
  preview: person.input(byDigest).query(({ ctx, input }) => previewDraft(ctx, input)),

  draft: anyCaller.input(draftInput).mutation(({ ctx, input }) => draftIssue(ctx, input)),
  edit: anyCaller.input(editInput).mutation(({ ctx, input }) => editDraft(ctx, input)),
  check: anyCaller.input(byId).mutation(({ ctx, input }) => checkNow(ctx, input)),
  draftFromFeedback: person.input(feedbackInput).mutation(({ ctx, input }) => draftFromFeedback(ctx, input)),
  redact: person.input(redactInput).mutation(({ ctx, input }) => redactFindings(ctx, input)),
  keep: person.input(keepInput).mutation(({ ctx, input }) => keepFindings(ctx, input)),
  submit: person.input(submitInput).mutation(({ ctx, input }) => submitDraft(ctx, input)),
  record: person.input(recordInput).mutation(({ ctx, input }) => recordUrl(ctx, input)),
  reopen: person.input(byId).mutation(({ ctx, input }) => reopenDraft(ctx, input)),
  refresh: person.input(byId).mutation(({ ctx, input }) => refreshDraft(ctx, input)),
  setTarget: person.input(targetInput).mutation(({ ctx, input }) => setTarget(ctx, input)),
});

export const github = router({
  account: person.query(({ ctx }) => showAccount(ctx)),
  saveToken: person.input(tokenInput).mutation(({ ctx, input }) => saveToken(ctx, input)),
  removeToken: person.mutation(({ ctx }) => removeToken(ctx)),
});
