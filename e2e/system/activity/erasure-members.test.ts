import { expect } from "vitest";
import { test } from "../../support/agent-fixtures";
import { changesOn } from "../../support/changes";
import { createTeam, downloadReviews } from "../../support/team";

test("what an erased member did stays nameless when they join again", async ({ server, team }) => {
  const { owner, projectId } = team;
  const { api } = owner;
  const person = await team.addMember("Returning Reviewer");
  const { id: userId } = person;
  await createTeam(server, { owner: person });
  const plan = await (await team.addAgent(person)).api.plan.submit.mutate({ markdown: "# Their plan" });
  await person.api.comment.add.mutate({ reviewId: plan.id, body: "Before." });
  await person.api.review.decide.mutate({ ...plan, decision: "approved" });
  await api.member.erase.mutate({ projectId, userId });
  const { url } = await api.invitation.create.mutate({ projectId, role: "reviewer" });
  await person.api.link.accept.mutate({ secret: new URL(url).hash.slice(1) });
  await person.api.comment.add.mutate({ reviewId: plan.id, body: "After." });

  async function expectNameless() {
    const erased = { name: "Erased member" };
    expect((await (await downloadReviews(server.url, team, "json")).json()).reviews).toMatchObject([
      {
        proposedBy: erased,
        versions: [{ authors: [erased], decisions: [{ by: erased }] }],
        comments: [{ by: erased }, { by: { name: "Returning Reviewer" } }],
      },
    ]);
    expect(JSON.stringify(await api.task.get.query({ id: plan.taskId }))).not.toContain(userId);
    const named = (items) =>
      items.filter((item) => JSON.stringify(item).includes("Returning")).map(({ data }) => data.type);
    const audit = async (filter = {}) => (await api.audit.list.query({ projectId, ...filter })).items;
    expect(named(await audit())).toEqual(["comment.added", "member.added"]);
    expect(await audit({ userId })).toHaveLength(2);
    const { ownerId } = await api.review.get.query(plan);
    expect(await audit({ userId: ownerId, type: "review.decided" })).toMatchObject([{ person: "Erased member" }]);
    expect(await server.operate("verify")).toMatchObject({ code: 0 });
  }
  await expectNameless();
  await server.operate("verify", "--rebuild");
  await expectNameless();
});

test("a change set for an erased member's checkout does not name them when they join again", async ({
  server,
  team,
  machine,
}) => {
  const { owner, projectId } = team;
  const person = await team.addMember("Returning Reviewer");
  await createTeam(server, { owner: person });
  const changes = changesOn(machine, { ...team, agent: await team.addAgent(person) });
  await changes.connect();
  const { id } = await changes.propose("Add notes", { "AGENTS.md": "Run the tests.\n" });
  expect(await owner.api.changeSet.get.query({ id })).toMatchObject({ hostId: person.id });
  await owner.api.member.erase.mutate({ projectId, userId: person.id });
  const { url } = await owner.api.invitation.create.mutate({ projectId, role: "reviewer" });
  await person.api.link.accept.mutate({ secret: new URL(url).hash.slice(1) });
  const { ownerId } = await owner.api.review.get.query({ id });
  expect(ownerId).toMatch(/^erased-/);
  expect(await owner.api.changeSet.get.query({ id })).toMatchObject({ hostId: ownerId });
});
