// That no other member's answer holds a private text is tried for every entry point in access-rules.test.ts.
import { hash } from "node:crypto";
import { expect } from "vitest";
import { digestOf } from "../../../src/lib/platform/digest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { downloadReviews, listen, refusalOf } from "../../support/team";

const WRITE = { tool: "Write", input: { file_path: "numbat/.env", content: "NUMBAT=1" } };

test("a prompt is its owner's, until they bring somebody in by a mention", async ({ server, team }) => {
  const { projectId } = team;
  const [asker, guest] = [await team.addMember("Asker"), await team.addMember("Guest")];
  const [agent, guestsAgent] = [await team.addAgent(asker), await team.addAgent(guest)];
  const task = await agent.api.task.create.mutate({ title: "Configure" });
  const [own, guests, guestsAgents, owners] = await Promise.all(
    [asker, guest, guestsAgent, team.owner].map(({ headers }) => listen(server.url, headers)),
  );
  await agent.api.session.report.mutate({ sessionId: "one", event: "prompted" });
  const { id } = await agent.api.permission.request.mutate({ ...WRITE, taskId: task.id, sessionId: "one" });
  const comment = (by: Pick<typeof asker, "api">, body: string) => by.api.comment.add.mutate({ reviewId: id, body });
  await expect.poll(async () => (await asker.api.search.list.query({ q: "numbat" })).items).toHaveLength(1);

  /** The ways by which this person finds it. */
  async function routesOf({ api, headers }: typeof asker) {
    const answers = {
      get: await api.review.get.query({ id }).catch(() => null),
      list: await api.review.list.query({}),
      filtered: await api.review.list.query({ projectId, kind: "permission", state: "pending", ownerId: asker.id }),
      search: await api.search.list.query({ q: "numbat" }),
      task: await api.task.get.query(task),
      audit: await api.audit.list.query({ projectId }),
      export: await (await downloadReviews(server.url, team, "json", headers)).text(),
      csv: await (await fetch(`${server.url}/api/audit/export.csv?projectId=${projectId}`, { headers })).text(),
    };
    return Object.keys(answers).filter((route) => /numbat/i.test(JSON.stringify(answers[route])));
  }
  const everyRoute = ["get", "list", "filtered", "search", "task", "audit", "export", "csv"];
  expect(await routesOf(asker)).toEqual(everyRoute);
  expect(await team.owner.api.session.list.query({ projectId })).toMatchObject([{ waitsInPrivate: true }]);

  await comment(agent, "An agent brings in nobody, @Guest. Numbat.");
  expect(await routesOf(guest)).toEqual([]);
  await guests.socket.emitWithAck("catchUp", projectId, 0);
  expect(JSON.stringify(guests.changes)).not.toMatch(/numbat/i);

  await comment(asker, "@Guest is this numbat safe?");
  await comment(guest, `Nor does a guest, @${team.owner.name}. Numbat.`);
  expect(await routesOf(guest)).toEqual(everyRoute);
  expect(await routesOf(team.owner)).toEqual([]);
  expect((await guest.api.review.list.query({ projectId })).items).toMatchObject([{ id, guestIds: [guest.id] }]);
  expect(await refusalOf(guestsAgent.api.review.content.query({ id, number: 1 }))).toMatchObject({ code: "NOT_FOUND" });
  const { digest } = await guest.api.review.get.query({ id });
  const decision = guest.api.review.decide.mutate({ id, digest, decision: "approved" });
  expect(await refusalOf(decision)).toMatchObject({ code: "FORBIDDEN" });

  for (const link of [own, guests, guestsAgents, owners]) {
    const missed = await link.socket.emitWithAck("catchUp", projectId, 0);
    const isReader = link === own || link === guests;
    await expect.poll(() => link.changes.at(-1).to).toBe(missed.to);
    for (const heard of [link.changes, missed]) {
      const text = JSON.stringify(heard);
      expect([text.includes("numbat/.env"), /numbat( safe|\.)/i.test(text)]).toEqual([isReader, isReader]);
    }
    // Those who may not read it still get every position.
    expect(link.changes.slice(1).map(({ from }) => from)).toEqual(link.changes.slice(0, -1).map(({ to }) => to));
    link.socket.close();
  }

  const { items } = await team.owner.api.audit.list.query({ projectId, about: id, type: "review.shared" });
  expect(items).toMatchObject([{ subject: { label: "Private permission", path: null }, after: "with Guest" }]);
});

test("a mention that fits two members lets in neither", async ({ team }) => {
  const [first] = [await team.addMember("Twin"), await team.addMember("Twin")];
  const { id } = await team.agent.api.permission.request.mutate(WRITE);
  const mention = team.owner.api.comment.add.mutate({ reviewId: id, body: "@Twin look" });
  expect((await refusalOf(mention)).message).toContain("Several members have that name");
  expect(await refusalOf(first.api.review.get.query({ id }))).toMatchObject({ code: "NOT_FOUND" });
});

test("the same question on the same task is each member's own, and lists page past the others'", async ({ team }) => {
  const other = await team.addMember();
  const othersAgent = await team.addAgent(other);
  const task = await team.owner.api.task.create.mutate({ projectId: team.projectId, title: "Shared" });
  const ask = ({ api }: typeof othersAgent, question: string) =>
    api.question.ask.mutate({ taskId: task.id, questions: [{ question }] });
  const [mine, theirs] = [[], []];
  for (let number = 0; number < 26; number++) {
    mine.push((await ask(team.agent, `Question ${number}?`)).id);
    theirs.push((await ask(othersAgent, `Question ${number}?`)).id);
    mine.push((await othersAgent.api.plan.submit.mutate({ markdown: `# Plan ${number}` })).id);
  }
  expect(mine.filter((id) => theirs.includes(id))).toEqual([]);
  const list = (cursor?: string) => team.owner.api.review.list.query({ projectId: team.projectId, cursor });
  const first = await list();
  const second = await list(first.nextCursor);
  expect([first.items.length, second.nextCursor]).toEqual([50, null]);
  expect([...first.items, ...second.items].map(({ id }) => id).sort()).toEqual(mine.sort());
});

test("a project's owner erases a secret from a prompt that they cannot read", async ({ team }) => {
  const asker = await team.addMember();
  const { api } = await team.addAgent(asker);
  const command = "login numbat --password quoll-4711-quoll";
  const { id } = await api.permission.request.mutate({ tool: "Bash", input: { command } });
  const input = { projectId: team.projectId, text: "quoll-4711-quoll" };
  const found = await team.owner.api.erasure.findText.mutate(input);
  expect(found.versions).toBe(1);
  expect(JSON.stringify(found)).not.toContain("numbat");
  // A right guess at its beginning must look like a wrong one.
  const guess = { ...input, text: "--password quo" };
  expect(await team.owner.api.erasure.findText.mutate(guess)).toEqual({ texts: 0, versions: 0 });
  await team.owner.api.erasure.eraseText.mutate(input);
  const left = [await asker.api.review.get.query({ id }), await asker.api.review.content.query({ id, number: 1 })];
  expect(JSON.stringify(left)).not.toContain("quoll");
});

test("the audit log's digests confirm no guess at a private text", async ({ server, team }) => {
  const { projectId, owner, agent } = team;
  const questions = [{ question: "Which?", multiSelect: false, options: [] }];
  const { id, digest } = await agent.api.question.ask.mutate({ questions, sessionId: "one" });
  expect(await agent.api.question.ask.mutate({ questions, sessionId: "one" })).toMatchObject({ id, digest });
  await owner.api.comment.add.mutate({ reviewId: id, body: "Unsure." });
  const [answers, note] = [{ "Which?": "Left" }, "Be quick."];
  for (let attempt = 0; attempt < 2; attempt++)
    await owner.api.review.decide.mutate({ id, digest, decision: "approved", answers, note });
  expect((await owner.api.review.get.query({ id })).comments).toHaveLength(2);
  await agent.api.plan.submit.mutate({ markdown: "# Shared" });

  const { headers } = await team.addMember("Viewer", "viewer");
  const log = await (await fetch(`${server.url}/api/audit/export.json?projectId=${projectId}`, { headers })).text();
  const guesses = [questions, "Which?", "Unsure.", answers, note, "Shared"];
  expect(guesses.filter((guess) => log.includes(hash("sha256", JSON.stringify(guess))))).toEqual(["Shared"]);
  const guessedNote = { reviewId: id, version: 0, replyTo: null, decision: "approved", body: note };
  expect(log).not.toContain(digestOf([owner.id, digest, guessedNote]).slice(0, 24));
});

test("a guest is out once the agent's owner says so, or once they leave the project", async ({ server, team }) => {
  const { projectId, owner } = team;
  const guest = await team.addMember("Guest");
  const { id } = await team.agent.api.permission.request.mutate(WRITE);
  const bringIn = () => owner.api.comment.add.mutate({ reviewId: id, body: "@Guest look" });
  const canRead = async () => (await guest.api.review.list.query({ projectId })).items.length > 0;
  const guests = await listen(server.url, guest.headers);
  await bringIn();
  const takeOut = { id, userId: guest.id };
  expect(await refusalOf(guest.api.review.unshare.mutate(takeOut))).toMatchObject({ code: "FORBIDDEN" });
  await owner.api.review.unshare.mutate(takeOut);
  expect(await canRead()).toBe(false);
  await expect.poll(() => guests.changes.at(-1)).toMatchObject({ reviews: [], hasLostReview: true });
  guests.socket.close();

  await bringIn();
  expect(await canRead()).toBe(true);
  await owner.api.member.remove.mutate({ projectId, userId: guest.id });
  const { url } = await owner.api.invitation.create.mutate({ projectId, role: "viewer" });
  await guest.api.link.accept.mutate({ secret: new URL(url).hash.slice(1) });
  expect(await canRead()).toBe(false);
});
