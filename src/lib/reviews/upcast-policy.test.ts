import { expect, test } from "vitest";
import { DEFAULT_POLICY } from "@/lib/identity/projects/policy";
import { projectDecider } from "@/lib/identity/projects/project";
import { assess } from "./assess";
import { plan } from "./kinds/plan";

test.for(Object.keys(DEFAULT_POLICY))("a policy that was stored before %s existed blocks no approval", (field) => {
  const { [field]: _later, ...stored } = DEFAULT_POLICY;
  const errorsUnder = (policy) =>
    assess(plan, "# Add a cart", { policy, taskRisk: "low" }).findings.filter(({ severity }) => severity === "error");
  const { policy } = projectDecider.upcast({ type: "project.policy_set", policy: stored });
  expect(errorsUnder(stored)).not.toEqual([]);
  expect(errorsUnder(policy)).toEqual([]);
});
