import { expect } from "vitest";
import { test } from "../../support/agent-fixtures";
import { taskAtGate } from "../../support/state";
import { storedRows } from "../../support/stored-rows";
import { createTeam, downloadReviews, postSignIn, refusalOf } from "../../support/team";

test("an erased text is gone from every answer, cache and table, and its review can no longer be approved", async ({
  server,
  team,
}) => {
  const { owner, agent, projectId } = team;
  const { api } = owner;
  const markdown =
    "# Rotate zebrafish\n\nEdit `src/zebrafish.ts`.\n\n## Acceptance\n\n```sh\nnpm test zebrafish\n```\n";
  const approved = await agent.api.plan.submit.mutate({ markdown });
  await api.review.decide.mutate({ ...approved, decision: "approved" });
  await agent.api.review.acknowledge.mutate(approved);
  const twin = await agent.api.plan.submit.mutate({ markdown });
  const anchor = { quote: "zebrafish", prefix: "Rotate ", suffix: "", start: 7 };
  const comment = await api.comment.add.mutate({ reviewId: approved.id, body: "Is zebrafish live?" });
  await api.comment.add.mutate({ reviewId: twin.id, body: "This stays.", anchor, suggestion: "zebrafish two" });
  const options = [{ label: "Yes" }, { label: "No" }];
  const question = await agent.api.question.ask.mutate({ questions: [{ question: "Use zebrafish?", options }] });
  await api.review.decide.mutate({ ...question, decision: "approved", answers: { "Use zebrafish?": "Yes" } });

  const everything = async () =>
    JSON.stringify(
      await Promise.all([
        ...[approved, twin, question].flatMap(({ id }) => [
          api.review.get.query({ id }),
          api.review.version.query({ id, number: 1 }),
        ]),
        ...[approved, twin].flatMap(({ taskId: id }) => [api.task.get.query({ id }), api.task.export.query({ id })]),
        api.task.board.query({ projectId }),
        api.audit.list.query({ projectId }),
        ...["md", "json"].map(async (extension) => (await downloadReviews(server.url, team, extension)).text()),
      ]),
    );
  const found = async (q: string) => (await api.search.list.query({ q })).items.length;
  expect(await everything()).toContain("npm test zebrafish");
  await expect.poll(() => found("zebrafish")).toBeGreaterThan(2);

  const reviewer = await team.addMember();
  const erasure = { id: approved.id, versions: [1], commentIds: [comment.id] };
  for (const caller of [reviewer, agent])
    expect((await refusalOf(caller.api.review.erase.mutate(erasure))).code).toBe("FORBIDDEN");
  expect((await refusalOf(api.review.erase.mutate({ id: twin.id, commentIds: [comment.id] }))).code).toBe("NOT_FOUND");
  const waiting = agent.api.review.wait.mutate({ id: twin.id });
  await api.review.erase.mutate(erasure);
  await api.review.erase.mutate(erasure);
  expect(await api.review.get.query(twin)).toMatchObject({ state: "pending", comments: [{ anchor }] });
  expect(await api.review.content.query({ id: twin.id, number: 1 })).toEqual({ markdown });
  expect((await api.review.content.query({ id: approved.id, number: 1 })).markdown).toMatch(/has been erased/);
  await api.review.erase.mutate({ id: twin.id, versions: [1] });
  await api.review.erase.mutate({ id: question.id, versions: [1] });

  expect(await waiting).toMatchObject({ state: "withdrawn", withdrawal: "erased" });
  expect((await refusalOf(api.review.decide.mutate({ ...twin, decision: "approved" }))).code).toBe("CONFLICT");
  expect(await api.review.get.query(approved)).toMatchObject({ state: "withdrawn", title: "[erased]" });
  expect(await everything()).not.toMatch(/zebrafish/i);
  expect(await found("zebrafish")).toBe(0);
  await expect.poll(() => found("stays")).toBe(1);
  expect(await storedRows(server)).not.toMatch(/zebrafish/i);
  expect(await server.operate("verify")).toMatchObject({ code: 0 });
});

test("a leaked secret goes from every place that stores text, and from no other project", async ({ server, team }) => {
  const own = await createTeam(server, { owner: team.owner });
  const { owner, projectId } = own;
  const { api } = owner;
  const [secret, second] = ['quagga-"7"\\pass', "okapi-4711"];
  const leak = `Use ${secret} and ${second} here`;
  const agent = await own.addAgent(owner, leak);
  const { id: task } = await agent.api.task.create.mutate({ title: leak, description: `Described. ${leak}` });
  await api.task.move.mutate({ id: task, to: "cancelled", reason: `Why: ${leak}` });
  const state = taskAtGate("cart", `login ${leak}`);
  const { id: imported } = await agent.api.task.import.mutate({ text: JSON.stringify(state) });
  const plan = await agent.api.plan.submit.mutate({ markdown: `# A plan\n\n${leak}` });
  const innocent = await agent.api.plan.submit.mutate({ markdown: "# Another plan" });
  await api.comment.add.mutate({ reviewId: innocent.id, body: `Commented. ${leak}` });
  const elsewhere = await team.agent.api.task.create.mutate({ title: second });
  const everything = async () =>
    JSON.stringify(
      await Promise.all([
        ...[task, imported].flatMap((id) => [api.task.get.query({ id }), api.task.export.query({ id })]),
        api.task.board.query({ projectId }),
        api.audit.list.query({ projectId }),
        api.token.list.query({ projectId }),
        downloadReviews(server.url, own, "json").then((response) => response.text()),
      ]),
    );
  const found = async (q: string) => (await api.search.list.query({ q, projectId })).items.length;
  expect(await everything()).toContain("quagga");
  await expect.poll(() => found("quagga")).toBeGreaterThan(1);

  expect((await refusalOf(api.erasure.eraseText.mutate({ projectId, text: "Use" }))).message).toMatch(/at least 8/);
  expect(await api.erasure.findText.mutate({ projectId, text: secret })).toMatchObject({ versions: 2 });
  await api.erasure.eraseText.mutate({ projectId, text: ` ${secret}\r\n` });
  expect(await storedRows(server)).not.toContain("quagga");
  // What is left of a text can be erased in turn, and a field's name is no text.
  await api.erasure.eraseText.mutate({ projectId, text: `${second}\nschemaVersion` });

  expect(await everything()).not.toMatch(/quagga|okapi/);
  expect(await api.erasure.findText.mutate({ projectId, text: second })).toEqual({ texts: 0, versions: 0 });
  expect((await api.task.get.query({ id: task })).description).toBe("Described. Use [erased] and [erased] here");
  expect(await api.task.export.query({ id: imported })).toMatchObject({ design: { schemaVersion: 1 } });
  expect(await api.review.get.query(plan)).toMatchObject({ state: "withdrawn" });
  expect(await api.review.get.query(innocent)).toMatchObject({ state: "pending" });
  await expect.poll(() => Promise.all([found("quagga"), found("commented")])).toEqual([0, 1]);
  expect((await api.task.get.query(elsewhere)).title).toBe(second);
  expect((await api.task.get.query(await agent.api.task.create.mutate({ title: leak }))).title).toBe(leak);
  expect(await server.operate("verify")).toMatchObject({ code: 0 });
});

test("an erased member keeps their decisions but not their name, and their account goes with their last project", async ({
  server,
  team,
}) => {
  const { owner, projectId } = team;
  const leaver = await team.addMember("Departing Reviewer");
  const other = await createTeam(server, { owner });
  const { email, password, name, id: userId } = leaver;
  await owner.api.member.create.mutate({ projectId: other.projectId, email, password, name, role: "reviewer" });
  const agent = await team.addAgent(leaver, "Departing laptop");
  const target = { machine: "departing-laptop", repository: "shop", worktree: "/home/departing/shop", branch: "main" };
  const theirs = await agent.api.plan.submit.mutate({ markdown: "# Their plan", target, sessionId: "theirs" });
  await agent.api.session.report.mutate({ sessionId: "theirs", event: "prompted", target });
  const review = await team.agent.api.plan.submit.mutate({ markdown: "# Reviewed by them" });
  for (const { api } of [owner, leaver]) await api.comment.add.mutate({ reviewId: review.id, body: "Looks good" });
  await leaver.api.review.decide.mutate({ ...review, decision: "approved", note: "A departing remark." });

  expect((await refusalOf(leaver.api.member.erase.mutate({ projectId, userId: owner.id }))).code).toBe("FORBIDDEN");
  expect((await refusalOf(owner.api.member.erase.mutate({ projectId, userId: owner.id }))).code).toBe("CONFLICT");
  const unrelated = await createTeam(server, { owner });
  expect((await refusalOf(owner.api.member.erase.mutate({ projectId: unrelated.projectId, userId }))).code).toBe(
    "NOT_FOUND",
  );
  expect(await owner.api.member.erase.mutate({ projectId, userId, withComments: true })).toEqual({
    accountErased: false,
  });

  const exported = await (await downloadReviews(server.url, team, "json")).json();
  expect(JSON.stringify([exported, await owner.api.audit.list.query({ projectId })])).not.toMatch(/departing/i);
  expect(exported.reviews.at(-1)).toMatchObject({
    versions: [{ decisions: [{ by: { name: "Erased member" }, decision: "approved" }] }],
    comments: [{ body: "Looks good" }, { body: "[erased]" }, { body: "[erased]" }],
  });
  expect((await refusalOf(agent.api.agent.whoami.query())).code).toBe("UNAUTHORIZED");
  expect(await leaver.api.account.me.query()).toMatchObject({ user: { name }, projects: [{ id: other.projectId }] });

  expect(await owner.api.member.erase.mutate({ projectId: other.projectId, userId })).toEqual({ accountErased: true });
  expect((await refusalOf(leaver.api.account.me.query())).code).toBe("UNAUTHORIZED");
  expect((await postSignIn(server.url, { email, password })).status).toBe(401);
  expect(await storedRows(server)).not.toMatch(new RegExp(`departing|${email}`, "i"));
  expect(await owner.api.review.decide.mutate({ ...theirs, decision: "approved" })).toEqual({ state: "approved" });
  expect(await server.operate("verify")).toMatchObject({ code: 0 });
});
