import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Checkout } from "@/connector/repositories/checkout";
import { createClient } from "@/connector/repositories/client";
import type { Connection } from "@/connector/repositories/connection";
import { failedAs, isOutage } from "@/connector/repositories/request";
import { pairingCode, TOKEN_PREFIX } from "@/lib/identity/pairing";

const CONFIRM_WITHIN_MS = 10 * 60_000;
const ASK_EVERY_MS = 400;

export type ShowCode = (pairing: { code: string; link: string }) => void;

/** Makes a token and waits until a member confirms its code, in a browser on any device. */
export async function pair(url: string, { target }: Checkout, showCode: ShowCode): Promise<Connection> {
  const connection = { url, token: TOKEN_PREFIX + randomBytes(32).toString("base64url") };
  const code = pairingCode(connection.token);
  const name = `Agents on ${target.machine}`.slice(0, 120);
  const until = Date.now() + CONFIRM_WITHIN_MS;
  for (let isFirst = true; Date.now() < until; isFirst = false) {
    try {
      await createClient(connection).pairing.claim.mutate(undefined, { signal: AbortSignal.timeout(10_000) });
      return connection;
    } catch (error) {
      if (!failedAs("unauthorized", error) && (isFirst || !isOutage(error))) throw error;
    }
    if (isFirst) showCode({ code, link: `${url}/connect?${new URLSearchParams({ code, name })}` });
    await sleep(ASK_EVERY_MS);
  }
  throw new Error("Nobody confirmed the code within ten minutes. Run `countersign connect` again for a new one.");
}
