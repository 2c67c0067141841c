import { z } from "zod";
import { emailField, nameField, passwordField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import type { Actor } from "@/server/platform/actor";
import type { App, Context } from "@/server/platform/context";
import { transact } from "@/server/platform/events/transact";
import type { Transaction } from "@/server/platform/events/transaction";
import { newId } from "@/server/platform/ids";
import { presentUser } from "../accounts/account";
import { createUser, hashPassword } from "../accounts/credentials";
import { resetAccount } from "../accounts/reset";
import { openProject } from "../projects/create";
import { addMember } from "../projects/members";
import { presentProject } from "../projects/present";
import { consumeLink, findLink, type Link } from "./links";

export const secretInput = z.object({ secret: z.string().max(200) });
export const acceptInput = secretInput.extend({
  name: nameField.optional(),
  email: emailField.optional(),
  password: passwordField.optional(),
  projectName: nameField.optional(),
});
type Input = z.infer<typeof acceptInput>;

interface Accepted {
  projectId: string | null;
  /** Given when the person is now to be signed in. */
  credentials?: { email: string; password: string };
}

export async function inspectLink({ app: { db }, actor }: Context<Actor | null>, { secret }: { secret: string }) {
  const link = await findLink(db, secret);
  const invitation = link.kind === "invitation" ? link : undefined;
  return {
    kind: link.kind,
    projectName: invitation && (await presentProject(db, invitation.projectId)).name,
    role: invitation?.role,
    email: link.kind === "reset" ? (await presentUser(db, link.userId)).email : undefined,
    /** The account that would join, if the person is signed in. */
    signedInAs: actor?.kind === "member" ? (await presentUser(db, actor.userId)).email : undefined,
  };
}

function given(value: string | undefined, what: string): string {
  if (!value) throw new Refusal("invalid", `Enter ${what}.`);
  return value;
}

async function withNewAccount(
  app: App,
  projectId: string,
  link: Link,
  input: Input,
  join: (transaction: Transaction) => Promise<unknown>,
) {
  const user = { id: newId(), name: given(input.name, "your name"), email: given(input.email, "your email address") };
  const password = given(input.password, "a password");
  const passwordHash = await hashPassword(app, password);
  await transact(app, projectId, { kind: "member", userId: user.id }, async (transaction) => {
    await consumeLink(transaction.db, link);
    await createUser(transaction.db, user, passwordHash);
    await join(transaction);
  });
  return { projectId, credentials: { email: user.email, password } };
}

async function acceptInvitation(
  { app, actor }: Context<Actor | null>,
  link: Link<"invitation">,
  input: Input,
): Promise<Accepted> {
  const { projectId, role } = link;
  const join = (transaction: Transaction) => addMember(transaction, transaction.actor.userId, role);
  if (actor?.kind !== "member" || input.email) return withNewAccount(app, projectId, link, input, join);
  await transact(app, projectId, { kind: "member", userId: actor.userId }, async (transaction) => {
    await consumeLink(transaction.db, link);
    await join(transaction);
  });
  return { projectId };
}

async function resetPassword(app: App, link: Link<"reset">, input: Input): Promise<Accepted> {
  const password = given(input.password, "a new password");
  await resetAccount(app, link, password);
  return { projectId: null, credentials: { email: (await presentUser(app.db, link.userId)).email, password } };
}

export async function acceptLink(context: Context<Actor | null>, input: Input): Promise<Accepted> {
  const { app } = context;
  const link = await findLink(app.db, input.secret);
  switch (link.kind) {
    case "setup": {
      const projectName = given(input.projectName, "a name for your first project");
      return withNewAccount(app, newId(), link, input, (transaction) => openProject(transaction, projectName));
    }
    case "invitation":
      return acceptInvitation(context, link, input);
    case "reset":
      return resetPassword(app, link, input);
  }
}
