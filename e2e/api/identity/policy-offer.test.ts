import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { submit } from "../../support/review-page";
import type { Team } from "../../support/team";

const projectOf = async ({ owner, projectId }: Team) =>
  (await owner.api.account.me.query()).projects.find(({ id }) => id === projectId);
const choose = ({ owner, projectId }: Team, preset) => owner.api.project.choosePolicy.mutate({ projectId, preset });

test("a second reviewer starts the offer, and declining ends it with nothing changed", async ({ team }) => {
  const { policy } = await projectOf(team);
  const { id: userId } = await team.addMember("Second Member", "viewer");
  expect((await projectOf(team)).offersPolicies).toBe(false);
  await team.owner.api.member.setRole.mutate({ projectId: team.projectId, userId, role: "reviewer" });
  expect(await projectOf(team)).toMatchObject({ offersPolicies: true, policy });
  await choose(team, null);
  expect(await projectOf(team)).toMatchObject({ offersPolicies: false, policy });
});

test("under the recommended policy an author approves only what is low risk", async ({ team, desk }) => {
  const teammate = await team.addMember();
  const RISKY = "# Migrate\n\nEdit `.github/workflows/ci.yml`, and run the tests.";
  const earlier = await submit(team, RISKY, "earlier");
  await choose(team, "by_risk");
  const low = await submit(team, "# Reword\n\nEdit `README.md`, and run the tests.", "low");
  const risky = await submit(team, RISKY, "risky");

  expect(await desk.decide(earlier, "approved")).toMatchObject({ state: "approved" });
  expect(await desk.decide(low, "approved")).toMatchObject({ state: "approved" });
  expect(await desk.decide(risky, "approved")).toMatchObject({ state: "pending" });
  expect(await desk.decide(risky, "approved", {}, teammate)).toMatchObject({ state: "approved" });
  const { steps } = await team.owner.api.setup.get.query({ projectId: team.projectId });
  expect(steps[0].current).toBe("by_risk");
});
