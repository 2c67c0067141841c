import { expect, test } from "vitest";
import { assess } from "@/lib/reviews/assess";
import { plan } from "@/lib/reviews/kinds/plan";
import { DEFAULT_POLICY } from "./policy";
import { projectDecider } from "./project";

test.for(Object.keys(DEFAULT_POLICY))("a policy that was stored before %s existed blocks no approval", (field) => {
  const { [field]: _later, ...stored } = DEFAULT_POLICY;
  const errorsUnder = (policy) =>
    assess(plan, "# Add a cart", { policy, taskRisk: "low" }).findings.filter(({ severity }) => severity === "error");
  const { policy } = projectDecider.upcast({ type: "project.policy_set", policy: stored });
  expect(errorsUnder(stored)).not.toEqual([]);
  expect(errorsUnder(policy)).toEqual([]);
});
