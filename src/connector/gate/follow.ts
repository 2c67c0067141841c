import type { GateState } from "@/lib/gate/gate";
import { currentVersion } from "@/lib/review/review";
import type { Link } from "../daemon/link";
import type { Site } from "../setup";
import type { GateCache } from "./cache";
import { reportPauses } from "./pause";

/** The part of the policy that decides which hooks a checkout needs. */
export const hookPolicyOf = ({ gated, permissionPrompts }: GateState) => ({ gated, permissionPrompts });

/** Keeps the cache current, and reports the pauses of an outage as soon as it is over. */
export function followGate(site: Site, cache: GateCache, link: Link) {
  link.on("projects", () => Promise.all([cache.refresh(), reportPauses(site)]));
  link.on("change", ({ project, reviews }) => {
    const { state } = cache;
    const plans = reviews.filter(({ kind, ownerId }) => kind === "plan" && ownerId === state?.userId);
    const matters = plans.some((plan) => state?.gated || !currentVersion(plan).requirement.terminalMayAnswer);
    if (project || matters) void cache.refresh();
  });
}
