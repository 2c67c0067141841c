import type { Checkout } from "@/connector/repositories/checkout";
import type { Client } from "@/connector/repositories/client";
import { recordPlan } from "@/connector/reviews/submitted";
import type { Inputs } from "@/server/app/api/router-type";
import { type TrailSession, withRequest } from "./sessions/trail";

interface Origin {
  client: Pick<Client, "plan">;
  checkout: Checkout | null;
  session: TrailSession;
  cwd?: string;
}

/** Submits a plan with what only its machine knows: its commit, and the request behind it. Safe to repeat. */
export async function submitPlan({ client, checkout, session, cwd }: Origin, plan: Inputs["plan"]["submit"]) {
  const base = await recordPlan(checkout, plan.markdown, cwd);
  return withRequest(session, (request) => client.plan.submit.mutate({ ...plan, ...request, base }));
}
