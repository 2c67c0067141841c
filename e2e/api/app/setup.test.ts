import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { TOKEN } from "../../support/state";
import { refusalOf } from "../../support/team";

test("the set-up interview changes the settings, and notices when they change again", async ({ team, desk }) => {
  const {
    projectId,
    owner: { api },
  } = team;
  const answer = (question: string, value) => api.setup.answer.mutate({ projectId, question, value });
  const answers = {
    approval: "teammate",
    require_plan: true,
    acceptance: ["npm test"],
    harness: "own",
    engineer_model: "opus",
    feedback_target: "https://github.com/example/harness",
  };
  for (const [question, value] of Object.entries(answers)) {
    expect((await api.setup.get.query({ projectId })).next).toBe(question);
    await answer(question, value);
  }
  expect(await api.setup.get.query({ projectId })).toMatchObject({ complete: true });
  expect((await team.agent.api.agent.whoami.query()).project.policy).toMatchObject({
    authorMayApprove: false,
    requirePlan: true,
  });
  expect(await api.task.settings.query({ projectId })).toEqual({ acceptanceCommands: ["npm test"], idleDays: 14 });
  expect(await api.engineer.get.query({ projectId })).toMatchObject({ launch: { model: "opus" } });
  expect(await api.issue.settings.query({ projectId })).toMatchObject({ repository: "example/harness" });

  await desk.setPolicy({ approvals: 3 });
  const states = (await answer("harness", "vcm")).steps.map(({ state }) => state);
  expect(states).toEqual(["stale", "answered", "answered", "stale", "answered", "open"]);
  expect(await refusalOf(answer("engineer_model", "--dangerous"))).toMatchObject({ code: "BAD_REQUEST" });
  expect(await refusalOf(answer("acceptance", [`deploy ${TOKEN}`]))).toMatchObject({ code: "BAD_REQUEST" });
  expect(
    await refusalOf(team.agent.api.setup.answer.mutate({ projectId, question: "approval", value: "alone" })),
  ).toMatchObject({ code: "FORBIDDEN" });
});
