// The terminal makes its own token and shows a code derived from it. Nothing is stored until a member confirms that
// code, so an anonymous caller can neither fill a table nor learn anything.
import { pairingCode, readPairingCode, TOKEN_PATTERN } from "@/lib/identity/pairing";
import type { ApprovalMode } from "@/lib/identity/projects/roles";
import { Refusal } from "@/lib/platform/refusal";
import type { MemberActor } from "@/server/platform/actor";
import type { App, Context } from "@/server/platform/context";
import { transact } from "@/server/platform/events/transact";
import { updateAccount } from "../accounts/account";
import { authorize, authorizeIn } from "../auth/permissions";
import { addToken } from "./tokens";

const CLAIM_WITHIN_MS = 10 * 60_000;

function codeOf(typed: string) {
  const code = readPairingCode(typed);
  if (!code) throw new Refusal("invalid", "A code has twelve letters and digits. Copy it from the terminal.");
  return code;
}

export async function confirmPairing(
  context: Context<MemberActor>,
  input: { code: string; name: string; projectId: string; approvalMode?: ApprovalMode | null },
) {
  const { name, projectId, approvalMode } = input;
  const {
    app: { db },
    actor,
  } = context;
  const { userId } = actor;
  const code = codeOf(input.code);
  await authorize(db, actor, "connect", projectId);
  await db.pairing.deleteMany({ where: { OR: [{ expiresAt: { lt: new Date() } }, { code, userId, claimed: false }] } });
  const data = { code, name, projectId, userId, expiresAt: new Date(Date.now() + CLAIM_WITHIN_MS) };
  const { count } = await db.pairing.createMany({ data, skipDuplicates: true });
  if (count === 0) throw new Refusal("conflict", 'This code has been used. Run "countersign connect" for a new one.');
  if (approvalMode !== undefined) await updateAccount(context, { approvalMode });
}

export async function pairingStatus({ app: { db }, actor }: Context, { code }: { code: string }) {
  const pairing = await db.pairing.findFirst({
    where: { code: codeOf(code), userId: actor.userId, expiresAt: { gt: new Date() } },
  });
  return { confirmed: pairing !== null, claimed: pairing?.claimed ?? false, projectId: pairing?.projectId ?? null };
}

const unconfirmed = () => new Refusal("unauthenticated", "Nobody has confirmed this terminal's code.");

export async function claimPairing(app: App, token = "") {
  const where = { code: pairingCode(token), claimed: false, expiresAt: { gt: new Date() } };
  const pairing = TOKEN_PATTERN.test(token) && (await app.db.pairing.findFirst({ where }));
  if (!pairing) throw unconfirmed();
  const { projectId, userId, name } = pairing;
  const confirmer = { kind: "member", userId } as const;
  await transact(app, projectId, confirmer, async (transaction) => {
    await authorizeIn(transaction, confirmer, "connect");
    const { count } = await transaction.db.pairing.updateMany({ where, data: { claimed: true } });
    if (count === 0) throw unconfirmed();
    await addToken(transaction, token, { name, paired: true });
  });
}
