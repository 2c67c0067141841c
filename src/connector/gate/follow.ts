import type { GateState } from "@/lib/gate/gate";
import { currentVersion } from "@/lib/review/review";
import { isFinished } from "@/lib/task/task";
import type { Link } from "../daemon/link";
import type { GateCache } from "./cache";

/** The part of the policy that decides which hooks a checkout needs. */
export const hookPolicyOf = ({ gated, permissionPrompts }: GateState) => ({ gated, permissionPrompts });

/** Reads the state again on each connection, and after each change that can affect it. */
export function followGate(cache: GateCache, link: Link) {
  link.on("projects", () => cache.refresh());
  link.on("change", ({ project, reviews, tasks }) => {
    const { state } = cache;
    const plans = reviews.filter(({ kind, ownerId }) => kind === "plan" && ownerId === state?.userId);
    const matters = plans.some((plan) => state?.gated || !currentVersion(plan).requirement.terminalMayAnswer);
    const endsOrResumes = tasks.some((changed) =>
      state?.plans.some(({ task }) => task?.id === changed.id && task.isFinished !== isFinished(changed)),
    );
    if (project || matters || endsOrResumes) void cache.refresh();
  });
}
