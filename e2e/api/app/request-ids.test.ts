// A caller that loses an answer sends the same request again.
import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { clientFor, refusalOf } from "../../support/team";

/** Sends it twice at once and once more, and gives the one result. */
async function repeated(procedure, input: object) {
  const request = { ...input, requestId: randomUUID() };
  const results = await Promise.all([procedure.mutate(request), procedure.mutate(request)]);
  results.push(await procedure.mutate(request));
  expect(results).toEqual([results[0], results[0], results[0]]);
  return results[0];
}

test("a repeated project is one project", async ({ owner }) => {
  const name = randomUUID();
  const { id } = await repeated(owner.api.project.create, { name });
  const { projects } = await owner.api.account.me.query();
  expect(projects.filter((project) => project.name === name).map((project) => project.id)).toEqual([id]);
});

test("a repeated task, record, hand-off or draft is stored once", async ({ team: { owner, agent, projectId } }) => {
  const { id } = await repeated(owner.api.task.create, { projectId, title: "Add a cart" });
  await repeated(agent.api.task.record, { id, type: "artifact.recorded", refs: [{ kind: "artifact", ref: "a.ts" }] });
  await repeated(agent.api.handOff.record, { taskId: id, to: "architect" });
  await repeated(owner.api.issue.draft, { projectId, title: "The installer fails" });
  const types = (await owner.api.audit.list.query({ projectId })).items.map(({ data }) => data.type);
  for (const type of ["task.created", "task.recorded", "handoff.recorded", "issue.drafted"])
    expect(types.filter((each) => each === type)).toEqual([type]);
});

test("a repeated token, invitation, webhook or member gives the same secret, which works", async ({ server, team }) => {
  const { projectId, owner } = team;
  const { token } = await repeated(owner.api.token.create, { projectId, name: "Desk" });
  await repeated(owner.api.invitation.create, { projectId, role: "viewer" });
  const hook = { projectId, name: "Chat", format: "generic", url: "https://chat.invalid/in", topics: ["reminder"] };
  await repeated(owner.api.webhook.rotateSecret, { id: (await repeated(owner.api.webhook.create, hook)).id });
  const account = { email: `${randomUUID()}@example.com`, password: "member-password" };
  await repeated(owner.api.member.create, { projectId, name: "Second Reviewer", role: "reviewer", ...account });

  expect((await owner.api.token.list.query({ projectId })).map(({ name }) => name)).toEqual(["Desk", "Laptop"]);
  expect(await owner.api.invitation.list.query({ projectId })).toHaveLength(1);
  expect(await owner.api.webhook.list.query({ projectId })).toHaveLength(1);
  const agent = clientFor(server.url, { authorization: `Bearer ${token}` });
  expect((await agent.agent.whoami.query()).project.id).toBe(projectId);
});

test("a request id belongs to one caller and one request, and a refusal does not use it up", async ({ team }) => {
  const { projectId, owner, agent } = team;
  const request = { projectId, title: "Add a cart", requestId: "one" };
  const create = (caller, changes = {}) => caller.api.task.create.mutate({ ...request, ...changes });
  expect((await refusalOf(create(owner, { assigneeId: "nobody" }))).code).toBe("BAD_REQUEST");
  const first = await create(owner);
  expect((await create(agent)).id).not.toBe(first.id);
  expect(await refusalOf(create(owner, { title: "Add a wish list" }))).toMatchObject({
    code: "CONFLICT",
    message: expect.stringContaining("requestId"),
  });
  expect((await owner.api.task.list.query({ projectId })).total).toBe(2);
});
