import { z } from "zod";
import { scanUploadSchema } from "@/lib/harness/scan-upload";
import { idField, lineField, pathField, textDigestField } from "@/lib/platform/fields";
import { MAX_QUERY_LENGTH } from "@/lib/platform/limits";
import { layoutSchema } from "@/lib/repositories/checkout";
import { forgetCheckout } from "@/server/harness/checkouts/forget";
import { listCheckouts } from "@/server/harness/checkouts/list";
import { rescanCheckout } from "@/server/harness/checkouts/rescan";
import { setLayout } from "@/server/harness/checkouts/set-layout";
import { getLastCommit } from "@/server/harness/last-commit";
import { getScan } from "@/server/harness/readable";
import { searchHarness } from "@/server/harness/search";
import { listMissingTexts, storeScan } from "@/server/harness/store";
import { getText } from "@/server/harness/text";
import { setAccess } from "@/server/repositories/checkouts/set-access";
import { byId, inProject } from "./inputs";
import { agent, anyCaller, person, router } from "./trpc";

const inWorktree = z.object({ worktreeId: idField });

export const checkout = router({
  list: anyCaller.input(inProject).query(({ ctx, input }) => listCheckouts(ctx, input)),
  setLayout: agent.input(layoutSchema).mutation(({ ctx, input }) => setLayout(ctx, input)),
  rescan: person.input(byId).mutation(({ ctx, input }) => rescanCheckout(ctx, input)),
  setAccess: person
    .input(byId.extend({ teammatesMayApply: z.boolean() }))
    .mutation(({ ctx, input }) => setAccess(ctx, input)),
  forget: person.input(byId).mutation(({ ctx, input }) => forgetCheckout(ctx, input)),
});

export const harness = router({
  get: anyCaller.input(inWorktree).query(({ ctx, input }) => getScan(ctx, input)),
  text: anyCaller
    .input(inProject.extend({ path: pathField, digest: textDigestField }))
    .query(({ ctx, input }) => getText(ctx, input)),
  search: anyCaller
    .input(inWorktree.extend({ query: lineField(MAX_QUERY_LENGTH) }))
    .query(({ ctx, input }) => searchHarness(ctx, input)),
  // The server ignores `commit`. It is only part of the browser's cache key.
  lastCommit: anyCaller
    .input(inWorktree.extend({ commit: idField.optional() }))
    .query(({ ctx, input }) => getLastCommit(ctx, input)),
  missingTexts: agent
    .input(z.object({ digests: z.array(textDigestField).max(2_000) }))
    .mutation(({ ctx, input }) => listMissingTexts(ctx, input)),
  store: agent.input(scanUploadSchema).mutation(({ ctx, input }) => storeScan(ctx, input)),
});
