import { digestOfText } from "@/lib/digest";
import { isLoopback } from "@/lib/loopback";
import { pairingCode, readPairingCode } from "@/lib/pairing";
import { Refusal } from "@/lib/refusal";
import type { RequestContext } from "../api/trpc";
import type { Context } from "../app";
import type { MemberActor } from "../auth/actor";
import { startSession } from "../auth/session";
import { asSignInAttempt } from "../auth/throttle";
import { newSecret } from "../ids";
import { networkUrlsOf } from "../network";

const LIFETIME_MS = 5 * 60_000;

/** A browser has one code at a time. The link holds it in the fragment, which reaches no proxy's log. */
export async function createCode({ app, actor: { sessionId }, origin }: Context<MemberActor>) {
  const code = pairingCode(newSecret());
  const stored = { hash: digestOfText(code), expiresAt: new Date(Date.now() + LIFETIME_MS) };
  await app.db.signInCode.upsert({ where: { sessionId }, create: { sessionId, ...stored }, update: stored });
  const address = (isLoopback(origin) && networkUrlsOf(app.settings, app.url)[0]) || origin;
  return { code, url: `${address}/sign-in/code#${code}`, lifetimeMs: LIFETIME_MS };
}

export async function cancelCode({ app, actor: { sessionId } }: Context<MemberActor>, { code }: { code: string }) {
  await app.db.signInCode.deleteMany({ where: { sessionId, hash: digestOfText(code) } });
}

const spent = () => new Refusal("not_found", "This code is wrong, has been used or has expired. Make a new one.");

function findCode({ app, address }: RequestContext, typed: string) {
  const code = readPairingCode(typed);
  if (!code) throw new Refusal("invalid", "A code has 12 letters and digits, such as ABCD-2345-WXYZ.");
  return asSignInAttempt(address, async () => {
    const found = await app.db.signInCode.findFirst({
      where: { hash: digestOfText(code), expiresAt: { gt: new Date() } },
      select: { hash: true, session: { select: { user: { select: { id: true, name: true, email: true } } } } },
    });
    if (!found) throw spent();
    return { hash: found.hash, user: found.session.user };
  });
}

/** Does not use the code up: a link preview must not, and the person should see whose account it opens. */
export async function inspectCode(context: RequestContext, { code }: { code: string }) {
  const { name, email } = (await findCode(context, code)).user;
  return { name, email };
}

export async function redeemCode(context: RequestContext, { code }: { code: string }) {
  const { hash, user } = await findCode(context, code);
  const { count } = await context.app.db.signInCode.deleteMany({ where: { hash } });
  if (count === 0) throw spent();
  await startSession(context, user.id);
}
