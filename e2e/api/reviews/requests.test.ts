// The request behind a plan, and the task that the plan joins.
import { expect } from "vitest";
import { test } from "../../support/agent-fixtures";
import { storedRows } from "../../support/stored-rows";
import { downloadReviews, refusalOf, type Team } from "../../support/team";

const KEY = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;
const target = { machine: "laptop", repository: "shop", worktree: "/shop", branch: "main" };
const textsOf = ({ request }) => request?.entries.map(({ text }) => text);

async function backlog({ owner, projectId }: Team, title: string, more = {}) {
  const { id } = await owner.api.task.create.mutate({ projectId, title, ...more });
  return owner.api.task.get.query({ id });
}

test("a request is masked, grows with each round, and is read by the project and by its own member's tokens", async ({
  server,
  team,
  desk,
}) => {
  const teammate = await team.addMember();
  const submit = (markdown: string, more: object) =>
    team.agent.api.plan.submit.mutate({ markdown, sessionId: "one", ...more });
  const first = await submit("# Cart", { request: `Add a cart with ${KEY}` });
  expect((await submit("# Cart", { request: `Add a cart with ${KEY}` })).digest).toBe(first.digest);
  await submit("# Cart", { request: "Between us, they are slow. Wait again." });
  await desk.decide(first, "change_requested", { note: "Shorter." });
  const second = await submit("# A cart", { request: [{ question: "Which store?", text: "Redis" }] });

  const read = (reader) => reader.api.review.get.query({ id: first.id });
  expect((await read(teammate)).request).toEqual({
    gap: null,
    entries: [
      { text: expect.stringMatching(/^Add a cart with (?!ghp_aB3d)/), ownerId: team.owner.id },
      { question: "Which store?", text: "Redis", ownerId: team.owner.id },
    ],
  });
  expect(textsOf(await read(team.agent))).toHaveLength(2);
  const otherAgent = await team.addAgent(teammate);
  expect((await read(otherAgent)).request).toBeNull();
  expect(await (await downloadReviews(server.url, team, "md")).text()).toContain("> Which store?");
  expect(await (await downloadReviews(server.url, team, "json", otherAgent.headers)).text()).not.toContain("Redis");

  await desk.decide(second, "approved");
  await desk.acknowledge(second);
  const next = await submit("# The rest of the cart", { request: [] });
  expect(textsOf(await desk.get(next.id))).toEqual(textsOf(await read(teammate)));
  const tooLong = await refusalOf(
    submit("# Cart", { request: [{ text: "a".repeat(40_000) }, { text: "b".repeat(40_000) }] }),
  );
  expect(tooLong.message).toContain("The request is over the limit of 64 KB");
});

test("removing or erasing a request deletes it for good, and leaves the plan and its approvals", async ({
  server,
  team,
  desk,
}) => {
  const [author, other] = [await team.addMember("Author"), await team.addMember("Other")];
  const agent = await team.addAgent(author);
  const submit = (word: string, more = {}) =>
    agent.api.plan.submit.mutate({
      markdown: `# ${word.length}`,
      sessionId: word.length.toString(),
      request: word,
      ...more,
    });
  await desk.setPolicy({ approvals: 2 });
  const words = ["pangolin", "armadillo", "salamander", "hippopotamus"];
  const [removed, erased, left, kept] = [
    await submit(words[0]),
    await submit(words[1]),
    await submit(words[2]),
    await team.agent.api.plan.submit.mutate({ markdown: "# Kept", request: words[3] }),
  ];
  await desk.decide(removed, "approved");

  expect((await refusalOf(other.api.review.removeRequest.mutate({ id: removed.id }))).code).toBe("FORBIDDEN");
  await author.api.review.removeRequest.mutate({ id: removed.id });
  await submit(words[0]);
  expect(await desk.get(removed.id)).toMatchObject({
    request: { entries: [], gap: "removed" },
    digest: removed.digest,
    versions: [{ votes: [{ decision: "approved" }] }],
  });
  await team.owner.api.review.erase.mutate({ id: erased.id, versions: [1] });
  expect(textsOf(await desk.get(left.id))).toEqual([words[2]]);
  await team.owner.api.member.erase.mutate({ projectId: team.projectId, userId: author.id, withComments: true });

  const stored = await storedRows(server);
  expect(words.filter((word) => stored.includes(word))).toEqual([words[3]]);
  expect(textsOf(await desk.get(kept.id))).toEqual([words[3]]);
  expect((await server.operate("verify")).code).toBe(0);
});

test("a plan joins the one free task that its prompt or its text names, and never takes over other work", async ({
  server,
  team,
  desk,
}) => {
  const teammate = await team.addMember();
  const submit = async (more: object, agent = team.agent) =>
    agent.api.plan.submit.mutate({ markdown: "# Plan", sessionId: crypto.randomUUID(), ...more });
  const [cart, search, theirs, hidden] = [
    await backlog(team, "Cart"),
    await backlog(team, "Search"),
    await backlog(team, "Theirs", { assigneeId: teammate.id }),
    await backlog(team, "Private"),
  ];
  const known = [cart, search, theirs, hidden].map(({ id }) => id);
  for (const request of [
    `Do #${cart.number} and #${search.number}`,
    `Fix #${theirs.number}`,
    `Fix #${cart.number} and #999`,
  ])
    expect(known).not.toContain((await submit({ request })).taskId);

  const joined = await submit({ request: `Do #${cart.number}`, sessionId: "one", target });
  expect(joined.taskId).toBe(cart.id);
  expect(await team.owner.api.task.get.query({ id: cart.id })).toMatchObject({
    title: "Cart",
    status: "awaiting_approval",
  });
  await desk.decide(joined, "approved");
  await desk.acknowledge(joined);
  const elsewhere = { ...target, branch: "other" };
  expect((await submit({ request: `Do task #${cart.number}`, target: elsewhere })).taskId).not.toBe(cart.id);
  expect((await submit({ request: `Do task #${cart.number}`, target }, await team.addAgent(teammate))).taskId).not.toBe(
    cart.id,
  );

  const next = await submit({ markdown: `# Search\n\nFor ${server.url}/tasks/${search.id}`, sessionId: "one", target });
  expect(next.taskId).toBe(search.id);
  expect((await team.owner.api.task.get.query({ id: cart.id })).status).toBe("executing");

  // Neither a remark on a plan nor a teammate moves work that is being revised, or that the terminal approved.
  await desk.decide(next, "change_requested");
  const rival = await submit({ request: `Do task #${search.number}` }, await team.addAgent(teammate));
  expect(rival.taskId).not.toBe(search.id);
  const revised = { markdown: "# Find", sessionId: "one", target };
  expect(await submit({ ...revised, request: `Fix #${hidden.number}` })).toMatchObject({ id: next.id });
  await team.agent.api.plan.confirm.mutate(revised);
  expect((await submit({ request: `Fix #${search.number}`, target: elsewhere })).taskId).not.toBe(search.id);

  const quiet = await submit({ requestIsPrivate: true, taskMentions: [{ number: hidden.number, isCertain: false }] });
  expect(await desk.get(quiet.id)).toMatchObject({ taskId: hidden.id, request: { entries: [], gap: "private" } });
});

test("a reviewer attaches a pending plan to a task, whose risk then applies, and can change their mind", async ({
  server,
  team,
  desk,
}) => {
  const { api } = team.owner;
  const teammate = await team.addMember();
  await desk.setPolicy({ rules: [{ when: { risk: "high" }, authorMayApprove: false }] });
  const [cart, risky] = [await backlog(team, "Cart"), await backlog(team, "Payments", { risk: "high" })];
  const sent = { markdown: "# Add a cart", sessionId: "one", target };
  const { id, digest, taskId: duplicateId } = await team.agent.api.plan.submit.mutate(sent);
  const taskOf = (taskId: string) => api.task.get.query({ id: taskId });
  const offer = await api.review.attachable.query({ id });
  expect(offer).toMatchObject({ isDuplicate: true, items: [{ title: "Payments" }, { title: "Cart" }] });

  await api.review.attach.mutate({ id, taskId: cart.id });
  await api.review.attach.mutate({ id, taskId: cart.id });
  expect((await taskOf(duplicateId)).archival.reason).toBe("duplicate");
  expect(await taskOf(cart.id)).toMatchObject({ title: "Cart", review: { id }, reviews: [{ id, digest }] });
  expect((await refusalOf(api.review.attach.mutate({ id, taskId: duplicateId }))).code).toBe("CONFLICT");

  const byOldTask = await team.agent.api.plan.submit.mutate({ ...sent, taskId: duplicateId });
  expect(byOldTask).toMatchObject({ id, taskId: cart.id });

  await api.review.attach.mutate({ id, taskId: risky.id });
  expect(await team.agent.api.plan.submit.mutate({ ...sent, taskId: cart.id })).toMatchObject({ id, taskId: risky.id });
  expect(await taskOf(cart.id)).toMatchObject({ archival: null, review: null, planState: null, reviews: [] });
  // Its author's approval counts, but would spare the teammate nothing.
  expect([await api.review.waitingIds.query(), await teammate.api.review.waitingIds.query()]).toEqual([
    expect.not.arrayContaining([id]),
    [id],
  ]);
  expect(await desk.decide({ id, digest }, "approved")).toEqual({ state: "pending" });
  const again = await team.agent.api.plan.submit.mutate({ ...sent, request: `Do task #${cart.number}` });
  expect(again).toMatchObject({ id, digest, taskId: risky.id, terminalMayAnswer: false });
  await desk.decide({ id, digest }, "approved", {}, teammate);
  expect(await team.agent.api.review.wait.mutate({ id, digest })).toMatchObject({
    state: "approved",
    taskId: risky.id,
  });
  expect((await taskOf(risky.id)).status).toBe("executing");
  expect((await api.session.list.query({ projectId: team.projectId })).flatMap(({ stops }) => stops)).toEqual([]);
  expect((await refusalOf(api.review.attach.mutate({ id, taskId: cart.id }))).message).toContain("only while it waits");
  for (const each of [cart, risky]) expect(await api.task.export.query({ id: each.id })).toBeTruthy();
  expect((await server.operate("verify")).code).toBe(0);
});
