import { expect, test } from "vitest";
import { DEFAULT_POLICY } from "@/lib/identity/projects/policy";
import { findCredentials } from "@/lib/platform/credentials/scan";
import { assess } from "@/lib/reviews/assess";
import { plan } from "@/lib/reviews/kinds/plan";
import { filesOf } from "../support/corpus";

const plans = filesOf("plans/plans.json").map(([path, content]) => ({
  path,
  content,
  ...assess(plan, content, { policy: DEFAULT_POLICY, taskRisk: "low" }),
}));

test("no real plan is blocked or gated, and the only findings are two sensitive paths", () => {
  expect(plans).toHaveLength(12);
  expect(plans.filter(({ valid, approvalRequiredBy }) => !valid || approvalRequiredBy.length > 0)).toEqual([]);
  expect(plans.flatMap(({ findings }) => findings)).toMatchObject([
    { rule: "sensitive-path", severity: "warning", location: { quote: ".gemini/settings.json" } },
    { rule: "sensitive-path", severity: "info", location: { quote: "src/auth/login.ts" } },
  ]);
});

test("every file that a plan lists to create or modify is among its paths", () => {
  const listed = plans.flatMap(({ content, paths }) =>
    [...content.matchAll(/^\s*- (?:Create|Modify|Delete|Test): `([\w./-]+\.\w+)[`:]/gm)].map(([, file]) => ({
      file,
      found: paths.includes(file),
    })),
  );
  expect(listed).toHaveLength(60);
  expect(listed.filter(({ found }) => !found)).toEqual([]);
});

test("real harnesses hold no certain credential, and few guessed ones", () => {
  const names = ["compound-engineering", "continuous-claude", "infrastructure-showcase", "ruflo", "wshobson-agents"];
  const found = names.flatMap((name) => filesOf(`harness/${name}.json`)).flatMap(([, text]) => findCredentials(text));
  expect(found.filter(({ certain }) => certain)).toEqual([]);
  expect(found.length).toBeLessThanOrEqual(5);
});
