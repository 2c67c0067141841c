import { describe, expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { linesOf, reportedSession } from "../../support/sessions";
import { refusalOf } from "../../support/team";

const PLAN = "# Rename\n\nDo it.";

describe("a conversation", () => {
  test("is read and answered by its signed-in owner alone", async ({ team }) => {
    const member = await team.addMember();
    const agent = await team.addAgent(member);
    const session = reportedSession(team, { agent, member });
    const { id } = session;
    await session.report("prompted", "A private prompt");
    await session.ask("A private <script>alert(1)</script> question?");
    const { projectId, owner } = team;

    expect(await member.api.session.list.query({})).toMatchObject([
      { lastMessage: expect.stringContaining("private") },
    ]);
    const { conversation } = await member.api.session.get.query({ id });
    expect(conversation.messages[1].html).not.toContain("<script");
    const seenByOthers = [
      await owner.api.session.list.query({ projectId }),
      await owner.api.session.get.query({ id }),
      await owner.api.inbox.list.query(),
      await owner.api.audit.list.query({ projectId }),
      await agent.api.session.list.query({}),
    ];
    expect(JSON.stringify(seenByOthers)).not.toContain("A private");
    for (const { api } of [owner, agent, team.agent])
      expect(await refusalOf(api.session.send.mutate({ id, text: "Push it." }))).toMatchObject({ code: "FORBIDDEN" });

    await member.api.session.send.mutate({ id, text: "Yes." });
    expect((await session.orders()).messages).toMatchObject([{ text: "Yes.", asUser: true }]);
    const { sessionId } = session.source;
    expect((await team.agent.api.session.orders.mutate({ sessionIds: [sessionId] })).messages).toEqual([]);
  });

  test("takes a repeated request or report once, and refuses a message past 64 KB", async ({ team }) => {
    const session = reportedSession(team);
    const { id } = session;
    const { send, get } = team.owner.api.session;
    for (const _ of [1, 2]) await session.ask("Which?", { machineTime: 1_000 });
    const request = { id, text: "é".repeat(32_768), requestId: "one" };
    const sent = await send.mutate(request);
    expect(await send.mutate(request)).toEqual(sent);
    expect((await refusalOf(send.mutate({ id, text: `${request.text}.` }))).message).toContain("64 KB");
    for (const _ of [1, 2]) await session.deliver(sent.id);
    expect(linesOf(await get.query({ id }))).toEqual(["answer: Which?", `reply, delivered: ${request.text}`]);
    expect((await session.orders()).messages).toEqual([]);
  });

  test("loses an erased text, and goes with its erased member", async ({ team }) => {
    const member = await team.addMember();
    const session = reportedSession(team, { agent: await team.addAgent(member), member });
    await session.ask("Is the code word blue-heron-seven?");
    const { projectId, owner } = team;
    expect(await owner.api.erasure.findText.mutate({ projectId, text: "blue-heron-sev" })).toMatchObject({ texts: 0 });
    await owner.api.erasure.eraseText.mutate({ projectId, text: "blue-heron-seven" });
    expect(linesOf(await member.api.session.get.query({ id: session.id })).join()).not.toContain("heron");
    await session.update({ files: { listed: [{ path: "a", change: "added" }], total: 1 } });
    await owner.api.member.erase.mutate({ projectId, userId: member.id });
    expect((await owner.api.session.get.query({ id: session.id })).files).toBeNull();
  });

  test("leaves the list with its member", async ({ team }) => {
    const member = await team.addMember();
    await reportedSession(team, { agent: await team.addAgent(member), member }).ask("Which?");
    const { projectId, owner } = team;
    expect(await owner.api.session.list.query({ projectId })).toHaveLength(1);
    await owner.api.member.remove.mutate({ projectId, userId: member.id });
    expect(await owner.api.session.list.query({ projectId })).toEqual([]);
  });

  test("is refused for an agent that cannot get it, as is a stop", async ({ team }) => {
    const session = reportedSession(team);
    await session.report("called", undefined, { shares: undefined, client: "Codex" });
    const { send, stop } = team.owner.api.session;
    for (const call of [
      send.mutate({ id: session.id, text: "Hello" }),
      stop.mutate({ id: session.id, reason: "No" }),
    ].map(refusalOf))
      expect((await call).message).toContain("cannot be stopped from here");
  });

  test("is refused for a make that takes none, which is stopped and resumed without one", async ({ team }) => {
    const session = reportedSession(team);
    const { id } = session;
    await session.report("prompted", "Work.", { make: "gemini" });
    const { send, stop, resume, get } = team.owner.api.session;
    expect((await refusalOf(send.mutate({ id, text: "Hello" }))).message).toContain("Gemini CLI takes no messages");
    await stop.mutate({ id, reason: "No" });
    await resume.mutate({ id });
    expect((await session.orders()).messages).toEqual([]);
    expect((await get.query({ id })).conversation.resumeCommand).toBe(`gemini --resume ${session.source.sessionId}`);
  });
});

describe("a task's agents", () => {
  async function atWork(team, desk) {
    const member = await team.addMember();
    const agent = await team.addAgent(member);
    const session = reportedSession(team, { agent, member });
    await session.report("prompted");
    const submit = (markdown: string, source = session.source) => agent.api.plan.submit.mutate({ ...source, markdown });
    const plan = await submit(PLAN);
    await desk.decide(plan, "approved");
    await agent.api.review.acknowledge.mutate({ id: plan.id, digest: plan.digest });
    async function stops() {
      const { stops, holds } = await session.orders();
      return { own: (stops[session.id] ?? []).map(({ cause }) => cause), holds: holds.map(({ cause }) => cause) };
    }
    return { member, agent, session, submit, id: plan.taskId, reviewId: plan.id, stops };
  }

  test.for([
    ["blocked", "blocked"],
    ["cancelled", "cancelled"],
    ["failed", "cancelled"],
    ["planning", "voided"],
  ])("stop when a person moves it to %s", async ([to, cause], { team, desk }) => {
    const { id, stops } = await atWork(team, desk);
    await team.owner.api.task.move.mutate({ id, to, reason: "Wait" });
    expect(await stops()).toEqual({ own: [cause], holds: [cause] });
  });

  test("get a comment if they did the work, and not if they were only asked something there", async ({
    team,
    desk,
  }) => {
    const { member, agent, session, reviewId } = await atWork(team, desk);
    const [coder, bystander] = [1, 2].map(() => reportedSession(team, { agent, member }));
    async function recipients(body: string) {
      await team.owner.api.comment.add.mutate({ reviewId, body });
      const orders = await Promise.all([session, coder, bystander].map((each) => each.orders()));
      return orders.map(({ messages }) => messages.some(({ text }) => text.includes(body)));
    }
    await session.report("stopped");
    for (const each of [coder, bystander]) await each.report("prompted").then(() => each.report("stopped"));
    expect(await recipients("First")).toEqual([true, false, false]);
    await coder.update({ files: { listed: [{ path: "a", change: "added" }], total: 1 } });
    expect(await recipients("Second")).toEqual([false, true, false]);
  });

  test("are one at a time for a task that is sent from the backlog", async ({ team }) => {
    const [first, second] = [reportedSession(team), reportedSession(team)];
    const { task, session } = team.owner.api;
    const { id: taskId } = await task.create.mutate({ projectId: team.projectId, title: "Tidy up" });
    for (const each of [first, second]) await each.report("stopped");
    const sendTo = ({ id }) => session.send.mutate({ id, taskId, text: "Do it." });
    const message = await sendTo(first);
    await expect(sendTo(second)).rejects.toThrow("sent to another agent");
    await first.deliver(message.id);
    await first.report("stopped", "I cannot.");
    await sendTo(second);
    expect((await second.orders()).messages).toHaveLength(1);
  });

  test("are not stopped by a token's move, or by their own revision", async ({ team, desk }) => {
    const { id, agent, submit, stops } = await atWork(team, desk);
    await agent.api.task.block.mutate({ id, reason: "I need a key" });
    await agent.api.task.resume.mutate({ id });
    await desk.decide(await submit(`${PLAN} And more.`), "rejected");
    expect(await stops()).toEqual({ own: [], holds: [] });
  });

  test("stay stopped when a token lifts the block, or when a person's own stop remains", async ({ team, desk }) => {
    const { id, member, agent, session, stops } = await atWork(team, desk);
    const { task, session: sessions } = team.owner.api;
    await task.block.mutate({ id, reason: "Wait" });
    await agent.api.task.resume.mutate({ id });
    expect((await stops()).own).toEqual(["blocked"]);

    await task.block.mutate({ id, reason: "Really wait" });
    expect(await sessions.stopTask.mutate({ taskId: id, reason: "Look" })).toEqual({ stopped: 1, unreachable: 0 });
    await task.resume.mutate({ id });
    expect(await stops()).toEqual({ own: ["stopped"], holds: [] });
    expect((await session.orders()).messages).toEqual([]);
    expect(await refusalOf(sessions.resume.mutate({ id: session.id }))).toMatchObject({ code: "FORBIDDEN" });
    await member.api.session.resume.mutate({ id: session.id });
    expect(await session.orders()).toMatchObject({ stops: {}, messages: [{ asUser: false }] });
  });

  test("go on once a new plan is approved, and a resumed one is not held again", async ({ team, desk }) => {
    const { id, member, agent, submit, stops } = await atWork(team, desk);
    await team.owner.api.task.move.mutate({ id, to: "planning" });
    const later = reportedSession(team, { agent, member });
    const elsewhere = reportedSession(team, { agent, member, branch: "other" });
    const stopsOf = async (session) => {
      await session.report("prompted");
      return (await member.api.session.get.query({ id: session.id })).stops;
    };
    expect([await stopsOf(later), await stopsOf(elsewhere)]).toMatchObject([[{ isHold: true }], []]);
    await member.api.session.resume.mutate({ id: later.id });
    expect(await stopsOf(later)).toEqual([]);
    expect((await later.orders()).holds).toMatchObject([{ exceptIds: [later.id] }]);

    await desk.decide(await submit(`${PLAN} But carefully.`), "approved");
    expect(await stops()).toEqual({ own: [], holds: [] });
  });
});

describe("the inbox", () => {
  test("holds an agent's question until the agent has an answer, and a later one after Done", async ({ team }) => {
    const member = await team.addMember();
    const session = reportedSession(team, { agent: await team.addAgent(member), member });
    const { inbox } = member.api;
    const state = async () => [
      await inbox.count.query(),
      ...(await inbox.list.query()).agents.rows.map(({ kind }) => kind),
    ];
    await session.report("stopped", "All done.");
    expect(await state()).toEqual([0]);
    await session.ask("Which?");
    const [seen] = (await inbox.list.query()).agents.rows;
    expect(await state()).toEqual([1, "question"]);
    const reply = await member.api.session.send.mutate({ id: session.id, text: "That." });
    expect(await state()).toEqual([0, "replied"]);
    await session.deliver(reply.id);
    await session.report("prompted");
    expect(await state()).toEqual([0]);

    await session.report("failed", "Credit balance is too low");
    await inbox.markDone.mutate(seen);
    expect(await state()).toEqual([1, "failure"]);
    await inbox.markDone.mutate((await inbox.list.query()).agents.rows[0]);
    await session.report("ended");
    expect(await state()).toEqual([0]);
  });

  test.for([false, true])(
    "holds a teammate's stop, and a reply that did not arrive (failed: %s)",
    async (hasFailed, { team }) => {
      const member = await team.addMember();
      const session = reportedSession(team, { agent: await team.addAgent(member), member });
      const { id } = session;
      const { api } = member;
      const kinds = async () => (await api.inbox.list.query()).agents.rows.map(({ kind }) => kind);
      await session.report("prompted");
      await api.session.stop.mutate({ id, reason: "My own" });
      expect(await kinds()).toEqual([]);
      await team.owner.api.session.stop.mutate({ id, reason: "Wait" });
      await session.report("stopped", "I have stopped.");
      expect(await kinds()).toEqual(["stopped"]);
      await session.deliver((await api.session.send.mutate({ id, text: "Why?" })).id);
      expect(await kinds()).toEqual(["stopped"]);
      await api.session.resume.mutate({ id });
      expect(await kinds()).toEqual([]);

      const dropped = await api.session.send.mutate({ id, text: "First." });
      await session.update({ deliveries: [{ id: dropped.id, delivery: "refused", machineTime: Date.now() }] });
      await session.report("prompted");
      expect(await kinds()).toEqual(["undelivered"]);
      if (hasFailed) await session.report("failed");
      const late = await api.session.send.mutate({ id, text: "Second." });
      await session.report("ended");
      expect((await api.inbox.list.query()).agents.rows).toMatchObject([
        { kind: "undelivered", resumeCommand: `claude --resume ${session.source.sessionId}` },
      ]);
      await session.deliver(late.id);
      expect(await kinds()).toEqual([]);
    },
  );

  test("holds a mention until it is answered or resolved, and a task until it is planned or passed on", async ({
    team,
  }) => {
    const member = await team.addMember("Second Reviewer");
    const { projectId, owner, agent } = team;
    const count = () => member.api.inbox.count.query();
    const { id: reviewId } = await agent.api.plan.submit.mutate({ markdown: PLAN });
    const mention = () => owner.api.comment.add.mutate({ reviewId, body: "@Second Reviewer, look" });
    const { id } = await mention();
    expect((await member.api.inbox.list.query()).mentions.rows).toMatchObject([{ title: "Rename", threadId: id }]);
    await owner.api.comment.resolve.mutate({ id, resolved: true });
    expect(await count()).toBe(0);
    await mention();
    await member.api.comment.add.mutate({ reviewId, body: "Looked." });
    expect(await count()).toBe(0);

    const create = () => owner.api.task.create.mutate({ projectId, title: "Fix it", assigneeId: member.id });
    const [planned, passed, cancelled] = [await create(), await create(), await create(), await create()];
    expect(await count()).toBe(4);
    await (await team.addAgent(member)).api.plan.submit.mutate({ markdown: PLAN, taskId: planned.id });
    await owner.api.task.assign.mutate({ id: passed.id, assigneeId: null });
    await owner.api.task.move.mutate({ id: cancelled.id, to: "cancelled" });
    expect(await count()).toBe(1);
    await owner.api.member.remove.mutate({ projectId, userId: member.id });
    expect(await count()).toBe(0);
  });
});
