import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_POLICY } from "@/lib/identity/projects/policy";
import { mayReview, ROLES } from "@/lib/identity/projects/roles";
import { policyRequirement } from "./requirement";
import type { ReviewInfo } from "./review";
import { shortfallOf } from "./shortfall";
import { waitsFor } from "./standing";

const teams = fc
  .array(fc.constantFrom(...ROLES), { minLength: 1, maxLength: 5 })
  .map((roles) => roles.map((role, index) => ({ id: String(index), role })));

const policies = fc
  .tuple(fc.integer({ min: 1, max: 4 }), fc.boolean(), fc.subarray(["0", "1", "2", "former"]))
  .map(([approvals, authorMayApprove, plan]) => ({
    ...DEFAULT_POLICY,
    approvals,
    authorMayApprove,
    approvers: { plan },
  }));

test("names exactly the members whose plans would wait for too few people", () => {
  fc.assert(
    fc.property(teams, policies, (team, policy) => {
      const stuck = team.filter(({ id, role }) => {
        const version = { authorIds: [id], votes: [], requirement: policyRequirement(policy, "plan", id) };
        const review = { state: "pending", versions: [version] } as unknown as ReviewInfo;
        return mayReview(role) && team.filter((person) => waitsFor(review, person)).length < policy.approvals;
      });
      expect(shortfallOf(policy, "plan", team)?.blocked ?? []).toEqual(stuck);
    }),
    { seed: 1, numRuns: 500 },
  );
});
