// Accounts, projects and who may enter them.

import { fromNodeHeaders } from "better-auth/node";
import { z } from "zod";
import { ROLES } from "@/lib/identity/projects/roles";
import { idField, nameField } from "@/lib/platform/fields";
import { cleanDraft, draftInput } from "@/server/activity/erasure/drafts";
import { eraseMember, eraseMemberInput } from "@/server/activity/erasure/member";
import { eraseText, eraseTextInput, findText } from "@/server/activity/erasure/text";
import { accountInput, readMe, updateAccount } from "@/server/identity/accounts/account";
import { bearerOf, identify } from "@/server/identity/auth/identify";
import { requireCaller } from "@/server/identity/auth/permissions";
import { acceptInput, acceptLink, inspectLink, secretInput } from "@/server/identity/links/accept";
import { createInvitation, listInvitations, revokeInvitation } from "@/server/identity/links/invitations";
import { createProject } from "@/server/identity/projects/create";
import { confirmAccess } from "@/server/identity/projects/holds";
import { changeMember, createMember, memberInput } from "@/server/identity/projects/members";
import { renameProject } from "@/server/identity/projects/rename";
import { claimPairing, confirmPairing, pairingStatus } from "@/server/identity/tokens/pairing";
import { createToken, listTokens, revokeOwnToken, revokeToken } from "@/server/identity/tokens/tokens";
import { whoami } from "@/server/identity/tokens/whoami";
import { choosePolicy, policyInput, presetInput, setPolicy } from "@/server/reviews/policy";
import { byId, inProject } from "./inputs";
import { outputOf } from "./output";
import { idOutput, policyOutput, tokenOutput } from "./outputs";
import { agent as asAgent, creating, open, person, router } from "./trpc";

const named = inProject.extend({ name: nameField });
const withRole = inProject.extend({ role: z.enum(ROLES) });
const code = z.string().max(64);

export const account = router({
  me: person.query(({ ctx }) => readMe(ctx)),
  update: person.input(accountInput).mutation(({ ctx, input }) => updateAccount(ctx, input)),
});

// Both are mutations, so that the secret travels in a body and never in a URL.
export const link = router({
  inspect: open.input(secretInput).mutation(({ ctx, input }) => inspectLink(ctx, input)),
  accept: open.input(acceptInput).mutation(async ({ ctx, input }) => {
    const { projectId, credentials } = await acceptLink(ctx, input);
    if (credentials) {
      const { headers } = await ctx.app.auth.api.signInEmail({
        body: credentials,
        headers: fromNodeHeaders(ctx.headers),
        returnHeaders: true,
      });
      ctx.setCookies(headers);
    }
    return { projectId };
  }),
});

export const project = router({
  create: person
    .concat(creating)
    .input(z.object({ name: nameField }))
    .output(outputOf(createProject, idOutput))
    .mutation(({ ctx, input }) => createProject(ctx, input)),
  rename: person.input(named).mutation(({ ctx, input }) => renameProject(ctx, input)),
  confirmAccess: person.input(inProject).mutation(({ ctx, input }) => confirmAccess(ctx, input)),
  choosePolicy: person.input(presetInput).mutation(({ ctx, input }) => choosePolicy(ctx, input)),
  setPolicy: person
    .input(policyInput)
    .output(outputOf(setPolicy, policyOutput))
    .mutation(({ ctx, input }) => setPolicy(ctx, input)),
});

export const member = router({
  create: person
    .concat(creating)
    .input(memberInput)
    .output(outputOf(createMember, idOutput))
    .mutation(({ ctx, input }) => createMember(ctx, input)),
  setRole: person.input(withRole.extend({ userId: idField })).mutation(({ ctx, input }) => changeMember(ctx, input)),
  remove: person
    .input(inProject.extend({ userId: idField }))
    .mutation(({ ctx, input }) => changeMember(ctx, { ...input, role: null })),
  erase: person.input(eraseMemberInput).mutation(({ ctx, input }) => eraseMember(ctx, input)),
});

// Finding is a mutation too, so that the secret travels in a body.
export const erasure = router({
  findText: person.input(eraseTextInput).mutation(({ ctx, input }) => findText(ctx, input)),
  cleanDraft: person.input(draftInput).mutation(({ ctx, input }) => cleanDraft(ctx, input)),
  eraseText: person.input(eraseTextInput).mutation(({ ctx, input }) => eraseText(ctx, input)),
});

export const invitation = router({
  create: person
    .concat(creating)
    .input(withRole)
    .mutation(({ ctx, input }) => createInvitation(ctx, input)),
  list: person.input(inProject).query(({ ctx, input }) => listInvitations(ctx, input)),
  revoke: person.input(byId).mutation(({ ctx, input }) => revokeInvitation(ctx, input)),
});

export const token = router({
  create: person
    .concat(creating)
    .input(named)
    .output(outputOf(createToken, tokenOutput))
    .mutation(({ ctx, input }) => createToken(ctx, input)),
  list: person.input(inProject).query(({ ctx, input }) => listTokens(ctx, input)),
  revoke: person.input(byId).mutation(({ ctx, input }) => revokeToken(ctx, input)),
});

export const pairing = router({
  confirm: person
    .input(named.extend({ code, approvalMode: accountInput.shape.approvalMode }))
    .mutation(({ ctx, input }) => confirmPairing(ctx, input)),
  status: person.input(z.object({ code })).query(({ ctx, input }) => pairingStatus(ctx, input)),
  claim: open.mutation(async ({ ctx: { app, actor, origin, headers } }) => {
    if (!actor) await claimPairing(app, bearerOf(headers));
    return whoami({ app, origin, actor: requireCaller(await identify(app, headers), ["agent"]) });
  }),
});

export const agent = router({
  whoami: asAgent.query(({ ctx }) => whoami(ctx)),
  disconnect: asAgent.mutation(({ ctx }) => revokeOwnToken(ctx)),
});
