import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { refusalOf } from "../../support/team";

test("an agent ends another member's approval only once a person has given it the task", async ({ team, desk }) => {
  const { owner, agent } = team;
  const member = await team.addMember();
  const theirs = await team.addAgent(member);
  const first = await agent.api.plan.submit.mutate({ markdown: "# Cart" });
  const { taskId } = first;
  await desk.decide(first, "approved");
  const takeOver = () => theirs.api.plan.submit.mutate({ markdown: "# Another cart", taskId });

  expect(await refusalOf(takeOver())).toMatchObject({
    code: "FORBIDDEN",
    message: expect.stringContaining("approved plan"),
  });
  expect(await owner.api.task.get.query({ id: taskId })).toMatchObject({ status: "executing", assigneeId: owner.id });

  await owner.api.task.assign.mutate({ id: taskId, assigneeId: member.id });
  expect(await agent.api.plan.submit.mutate({ markdown: "# Cart", taskId })).toMatchObject({ state: "approved" });
  expect(await takeOver()).toMatchObject({ taskId, state: "pending" });
});
