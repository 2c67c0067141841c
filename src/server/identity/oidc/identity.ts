// An identity is its issuer and its subject. An email address never finds an account.

import type { OidcFailure } from "@/lib/identity/oidc-failures";
import { emailField, nameField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import type { App } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { transact } from "@/server/platform/events/transact";
import { newId } from "@/server/platform/ids";
import type { OidcSettings } from "@/server/platform/oidc-settings";
import { roleIn } from "../auth/permissions";
import { consumeLink, findLink, type Link } from "../links/links";
import { addMember } from "../projects/members";

export class OidcRefusal extends Error {
  constructor(readonly failure: OidcFailure) {
    super(failure);
  }
}

interface Identity {
  providerId: string;
  accountId: string;
}

export const providerIdOf = ({ issuer }: OidcSettings) => `oidc:${issuer.replace(/\/$/, "")}`;

export const ownerOf = async (db: Db, identity: Identity) =>
  (await db.account.findUnique({ where: { providerId_accountId: identity } }))?.userId;

/** Replaces any identity that the person had at this provider. */
export async function linkIdentity(db: Db, userId: string, identity: Identity) {
  await db.account.deleteMany({ where: { userId, providerId: identity.providerId } });
  const { count } = await db.account.createMany({ data: { id: newId(), userId, ...identity }, skipDuplicates: true });
  if (count === 0) throw new OidcRefusal("taken");
}

async function createAccount(db: Db, id: string, identity: Identity, claims: Record<string, unknown>) {
  const { data: email } = emailField.safeParse(claims.email);
  if (!email) throw new OidcRefusal("no_email");
  const name = nameField.catch(email.slice(0, email.indexOf("@"))).parse(claims.name);
  const { count } = await db.user.createMany({ data: { id, email, name }, skipDuplicates: true });
  if (count === 0) throw new OidcRefusal("email_taken");
  await linkIdentity(db, id, identity);
}

/** Accepts an invitation. Returns the id of the identity's account, which is created if needed. */
export async function joinAs(app: App, identity: Identity, claims: Record<string, unknown>, secret: string) {
  const known = await ownerOf(app.db, identity);
  const userId = known ?? newId();
  try {
    const link = (await findLink(app.db, secret)) as Link<"invitation">;
    await transact(app, link.projectId, { kind: "member", userId }, async (transaction) => {
      // An existing member does not use up the invitation.
      if (await roleIn(transaction.db, link.projectId, userId)) return;
      await consumeLink(transaction.db, link);
      if (!known) await createAccount(transaction.db, userId, identity, claims);
      await addMember(transaction, userId, link.role);
    });
  } catch (error) {
    throw error instanceof Refusal ? new OidcRefusal("invitation_gone") : error;
  }
  return userId;
}
