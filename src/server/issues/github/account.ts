// Each person's own GitHub token. It is sealed, never sent back, and used only with the API that it was saved for.
import { z } from "zod";
import { siteOf } from "@/lib/issues/links";
import { Refusal } from "@/lib/platform/refusal";
import type { MemberActor } from "@/server/platform/actor";
import type { App, Context } from "@/server/platform/context";
import { seal, unseal } from "@/server/platform/seal";
import { type GitHubError, githubFor } from "./client";

export const tokenInput = z.object({
  token: z
    .string()
    .trim()
    .regex(/^[\w.-]{8,1000}$/, "This is not a GitHub token."),
});

export async function githubAccountOf({ db, secret, settings }: App, userId: string) {
  const row = await db.gitHubAccount.findUnique({ where: { userId, apiUrl: settings.githubApiUrl } });
  const token = row && (await unseal(secret, row.sealedToken));
  return row && token ? { login: row.login, savedAt: row.savedAt.toISOString(), token } : null;
}

export async function showAccount({ app, actor }: Context<MemberActor>) {
  const account = await githubAccountOf(app, actor.userId);
  return {
    site: siteOf(app.settings.githubApiUrl),
    account: account && { login: account.login, savedAt: account.savedAt },
  };
}

export async function saveToken(context: Context<MemberActor>, { token }: z.infer<typeof tokenInput>) {
  const { app, actor } = context;
  const { data } = await githubFor(
    app,
    token,
  )("GET /user").catch(({ response }: GitHubError) => {
    if (response?.status === 401)
      throw new Refusal("invalid", "GitHub does not accept this token. It may have expired.");
    const cause = response ? `GitHub answered ${response.status}` : "GitHub could not be reached";
    throw new Refusal("conflict", `${cause}, so the token was not saved. It must be a personal access token.`);
  });
  const sealedToken = await seal(app.secret, token);
  const row = { login: data.login, apiUrl: app.settings.githubApiUrl, sealedToken, savedAt: new Date() };
  await app.db.gitHubAccount.upsert({
    where: { userId: actor.userId },
    create: { userId: actor.userId, ...row },
    update: row,
  });
  return showAccount(context);
}

export async function removeToken(context: Context<MemberActor>) {
  await context.app.db.gitHubAccount.deleteMany({ where: { userId: context.actor.userId } });
  return showAccount(context);
}
