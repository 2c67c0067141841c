import { RateLimiterMemory } from "rate-limiter-flexible";
import { Refusal } from "@/lib/platform/refusal";
import { isDatabaseError } from "@/server/platform/db/faults";
import type { Io } from "@/server/platform/realtime/io";

const SHARE_EVERY_MS = 200;

/** Keyed by the limit's description. */
const limiters = new Map<string, { limiter: RateLimiterMemory; unshared: Map<string, number> }>();

function throttle(points: number, seconds: number, limit: string) {
  const limiter = new RateLimiterMemory({ points, duration: seconds });
  const unshared = new Map<string, number>();
  const count = (key: string, spent: number) => unshared.set(key, (unshared.get(key) ?? 0) + spent);
  limiters.set(limit, { limiter, unshared });
  return {
    async spend(key: string) {
      await limiter.consume(key).catch(({ msBeforeNext }) => {
        throw new Refusal("too_many", `The limit is ${limit}. Try again in ${Math.ceil(msBeforeNext / 1000)} s.`);
      });
      count(key, 1);
    },
    async refund(key: string) {
      await limiter.reward(key);
      count(key, -1);
    },
  };
}

/** Each server counts in memory and tells the others, so that a limit holds for all of them and costs no query. */
export function shareThrottles(io: Io) {
  io.on("spent", (limit, counts) => {
    for (const [key, spent] of counts) void limiters.get(limit)?.limiter.penalty(key, spent);
  });
  setInterval(() => {
    for (const [limit, { unshared }] of limiters) {
      if (unshared.size > 0) io.serverSideEmit("spent", limit, [...unshared]);
      unshared.clear();
    }
  }, SHARE_EVERY_MS).unref();
}

export const callerRequests = throttle(60_000, 60, "60,000 requests a minute for each token or person");
export const anonymousRequests = throttle(6_000, 60, "6,000 requests a minute from one address without signing in");
export const testDeliveries = throttle(30, 60, "30 test notifications a minute");
const signInFailures = throttle(30, 300, "30 failed sign-ins in five minutes from one address");

/** Counts the attempt first and refunds it on success, so that concurrent guesses are counted too. */
export async function asSignInAttempt<Result>(address: string, attempt: () => Promise<Result>): Promise<Result> {
  await signInFailures.spend(address);
  const result = await attempt().catch(async (error) => {
    if (isDatabaseError(error)) await signInFailures.refund(address);
    throw error;
  });
  if (result) await signInFailures.refund(address);
  return result;
}
