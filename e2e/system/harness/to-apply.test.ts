import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { changesOn } from "../../support/changes";

test("a change set stays listed for applying behind a page of later approvals", async ({ team, desk, machine }) => {
  const changes = changesOn(machine, team);
  await changes.connect();
  const changeSet = await changes.propose("Plan first", { "CLAUDE.md": "Plan first.\n" });
  await changes.approve(changeSet);
  for (let number = 1; number <= 50; number++)
    await desk.decide(await team.agent.api.plan.submit.mutate({ markdown: `# Plan ${number}` }), "approved");
  const toApply = async () => (await team.owner.api.review.list.query({ toApply: true })).items.map(({ id }) => id);
  expect(await toApply()).toEqual([changeSet.id]);
  await changes.apply(changeSet);
  expect(await toApply()).toEqual([]);
});
