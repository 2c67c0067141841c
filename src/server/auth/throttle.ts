import { RateLimiterMemory } from "rate-limiter-flexible";
import { Refusal } from "@/lib/refusal";

function throttle(points: number, seconds: number, limit: string) {
  const limiter = new RateLimiterMemory({ points, duration: seconds });
  return {
    async spend(key: string) {
      await limiter.consume(key).catch(({ msBeforeNext }) => {
        throw new Refusal("too_many", `The limit is ${limit}. Try again in ${Math.ceil(msBeforeNext / 1000)} s.`);
      });
    },
    refund: (key: string) => limiter.reward(key),
  };
}

export const callerRequests = throttle(60_000, 60, "60,000 requests a minute for each token or person");
export const strangerRequests = throttle(6_000, 60, "6,000 requests a minute from one address without signing in");
export const testDeliveries = throttle(30, 60, "30 test notifications a minute");
const signInFailures = throttle(30, 300, "30 failed sign-ins in five minutes from one address");

/** Spent first and refunded on success, so that guesses sent all at once are counted too. */
export async function asSignInAttempt<Result>(address: string, attempt: () => Promise<Result>): Promise<Result> {
  await signInFailures.spend(address);
  const result = await attempt();
  if (result) await signInFailures.refund(address);
  return result;
}
