import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { pairingCode } from "../../../src/lib/identity/pairing";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { refusalOf } from "../../support/team";

test("setting no mode is a choice, which only another choice replaces", async ({ team, desk }) => {
  const member = await team.addMember();
  const { api } = member;
  const me = async () => (await api.account.me.query()).user;
  const confirm = (more = {}) =>
    api.pairing.confirm.mutate({ projectId: team.projectId, name: "Desk", code: pairingCode(randomUUID()), ...more });
  expect(await me()).toMatchObject({ approvalMode: null, hasChosenMode: false });

  await api.account.update.mutate({ approvalMode: null });
  await api.account.update.mutate({ name: "Renamed" });
  await confirm();
  await refusalOf(confirm({ code: "wrong", approvalMode: "auto" }));
  expect(await me()).toMatchObject({ approvalMode: null, hasChosenMode: true });

  const agent = await team.addAgent(member);
  const plan = await agent.api.plan.submit.mutate({ markdown: "# Cart" });
  await desk.decide(plan, "approved");
  expect((await agent.api.review.wait.mutate(plan)).approved.mode).toBeNull();

  await confirm({ approvalMode: "auto" });
  expect((await me()).approvalMode).toBe("auto");
});
