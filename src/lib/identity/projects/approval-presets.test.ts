import { expect, test } from "vitest";
import { PRESET_NAMES, presetOf, withPreset } from "./approval-presets";
import { DEFAULT_POLICY, MAX_RULES, type Policy } from "./policy";
import { type ProjectCommand, projectDecider } from "./project";

const ruleFor = (path: string) => ({ when: { paths: [path] }, approvals: 2, approverIds: [], authorMayApprove: false });

test("any preset replaces any other, and keeps the rest of the policy", () => {
  const own: Policy = { ...DEFAULT_POLICY, requirePlan: true, approvers: { plan: ["a"] }, rules: [ruleFor("*.sql")] };
  for (const first of PRESET_NAMES) {
    for (const second of PRESET_NAMES) {
      const policy = withPreset(withPreset(own, first), second);
      expect(presetOf(policy)).toBe(second);
      expect(withPreset(policy, "alone")).toEqual(own);
    }
  }
  expect(presetOf({ ...own, approvals: 2 })).toBeNull();
});

test("a preset cannot take a project past its limit of rules", () => {
  const rules = Array.from({ length: MAX_RULES }, (_, index) => ruleFor(`${index}`));
  expect(() => withPreset({ ...DEFAULT_POLICY, rules }, "by_risk")).toThrow("already has 20");
});

test.for<[ProjectCommand, true | undefined]>([
  [{ type: "choosePolicy", preset: null }, true],
  [{ type: "choosePolicy", preset: "alone" }, true],
  [{ type: "choosePolicy", preset: "teammate" }, true],
  [{ type: "setPolicy", changes: { approvals: 2 } }, true],
  [{ type: "answerSetup", question: "approval", interviewRef: "answers" }, true],
  [{ type: "answerSetup", question: "harness", interviewRef: "answers" }, undefined],
])("after %o, that the policy is chosen is %s", ([command, isChosen]) => {
  const project = { nameRef: "name", policy: DEFAULT_POLICY };
  const events = projectDecider.decide(project, command);
  expect(events.reduce(projectDecider.evolve, project).isPolicyChosen).toBe(isChosen);
});
