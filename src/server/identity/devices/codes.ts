import { pairingCode, readPairingCode } from "@/lib/identity/pairing";
import { digestOfText } from "@/lib/platform/digest";
import { isLoopback } from "@/lib/platform/loopback";
import { Refusal } from "@/lib/platform/refusal";
import type { MemberActor } from "@/server/platform/actor";
import type { Context, RequestContext } from "@/server/platform/context";
import { newSecret } from "@/server/platform/ids";
import { networkUrlsOf } from "@/server/platform/network";
import { startSession } from "../auth/session";
import { asSignInAttempt } from "../auth/throttle";
import { describeDevice } from "./describe";
import { announceDevices } from "./sync-sockets";

const LIFETIME_MS = 5 * 60_000;

/** Identifies a code. The prefix is too short to recover the code from. */
const idOf = (hash: string) => hash.slice(0, 8);

/** A code's use is recorded for a few minutes in better-auth's table of short-lived values. */
const RECEIPT = "sign-in-code";
const receiptIdOf = (sessionId: string, codeId: string) => `${RECEIPT}:${sessionId}:${codeId}`;

/** A browser has one code at a time. The link holds it in the fragment, which reaches no proxy's log. */
export async function createCode({ app, actor: { sessionId, userId }, origin }: Context<MemberActor>) {
  const code = pairingCode(newSecret());
  const stored = { hash: digestOfText(code), expiresAt: new Date(Date.now() + LIFETIME_MS) };
  await app.db.signInCode.upsert({ where: { sessionId }, create: { sessionId, ...stored }, update: stored });
  await announceDevices(app, userId);
  const address = (isLoopback(origin) && networkUrlsOf(app.settings, app.url)[0]) || origin;
  return { id: idOf(stored.hash), code, url: `${address}/sign-in/code#${code}`, lifetimeMs: LIFETIME_MS };
}

/** `usedBy` names the device that signed in with this code. */
export async function codeStatus({ app, actor: { sessionId } }: Context<MemberActor>, { id }: { id: string }) {
  const latest = await app.db.signInCode.findUnique({ where: { sessionId } });
  const receipt = await app.db.verification.findUnique({ where: { id: receiptIdOf(sessionId, id) } });
  return { isReplaced: !latest || idOf(latest.hash) !== id, usedBy: receipt?.value ?? null };
}

export async function cancelCode({ app, actor: { sessionId } }: Context<MemberActor>, { code }: { code: string }) {
  await app.db.signInCode.deleteMany({ where: { sessionId, hash: digestOfText(code) } });
}

const invalidCode = () => new Refusal("not_found", "This code is wrong, has been used or has expired. Make a new one.");

const usable = (hash: string) => ({ hash, expiresAt: { gt: new Date() } });

function findCode({ app, address }: RequestContext, typed: string) {
  const code = readPairingCode(typed);
  if (!code) throw new Refusal("invalid", "A code has 12 letters and digits, such as ABCD-2345-WXYZ.");
  return asSignInAttempt(address, async () => {
    const found = await app.db.signInCode.findFirst({
      where: usable(digestOfText(code)),
      select: {
        hash: true,
        sessionId: true,
        session: { select: { user: { select: { id: true, name: true, email: true } } } },
      },
    });
    if (!found) throw invalidCode();
    return { hash: found.hash, sessionId: found.sessionId, user: found.session.user };
  });
}

/** Does not use the code up: a link preview must not, and the person should see whose account it opens. */
export async function inspectCode(context: RequestContext, { code }: { code: string }) {
  const { name, email } = (await findCode(context, code)).user;
  return { name, email };
}

export async function redeemCode(context: RequestContext, { code }: { code: string }) {
  const { hash, sessionId, user } = await findCode(context, code);
  const { app, headers } = context;
  const { count } = await app.db.signInCode.updateMany({ where: usable(hash), data: { expiresAt: new Date(0) } });
  if (count === 0) throw invalidCode();
  await startSession(context, user.id);
  const { name } = await describeDevice(headers["user-agent"]);
  const receipt = { id: receiptIdOf(sessionId, idOf(hash)), identifier: RECEIPT, value: name };
  await app.db.verification.deleteMany({ where: { identifier: RECEIPT, expiresAt: { lt: new Date() } } });
  await app.db.verification.create({ data: { ...receipt, expiresAt: new Date(Date.now() + LIFETIME_MS) } });
  await announceDevices(app, user.id);
}
