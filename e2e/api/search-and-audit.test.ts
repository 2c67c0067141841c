import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { FIRST_HASH, hashOf } from "../../src/server/events/hash";
import { runSql } from "../support/database";
import { startServer, type TestServer } from "../support/server";
import { createTeam, type Person, refusalOf, type Team } from "../support/team";

let server: TestServer;
let team: Team;
let outsider: Person;

beforeAll(async () => {
  server = await startServer();
  team = await createTeam(server);
  outsider = await (await createTeam(server, { owner: team.owner })).addMember("Outsider");
});
afterAll(() => server.stop());

const submit = (markdown: string, taskId?: string) => team.agent.api.plan.submit.mutate({ markdown, taskId });

describe("search", () => {
  const search = (q: string, filter = {}) => team.owner.api.search.list.query({ q, ...filter });
  const idsFor = async (q: string, filter = {}) => (await search(q, filter)).items.map(({ id }) => id);
  const marked = (parts) => parts.map(({ text, match }) => (match ? `[${text}]` : text)).join("");

  test("finds titles, then texts and comments, by prefix and in any script, in the caller's projects", async () => {
    const titled = await submit("# Migrate the café\n\n先迁移数据库表。データベースを移行する。");
    const plain = await submit("# Tidy up\n\nRun the <b>migration</b> \u0000twice.");
    const comment = await team.owner.api.comment.add.mutate({ reviewId: titled.id, body: "Миграция: migrations?" });
    await expect.poll(() => idsFor("migr")).toEqual([titled.id, comment.id, plain.id]);

    for (const q of ["CAFE m", "库", "数据库", "迁移数据库", "ベース", "cafe 移行"]) {
      expect(await idsFor(q), q).toEqual([titled.id]);
    }
    for (const q of ["cafe twice", "", "' & !:* \\ \u0000"]) expect(await idsFor(q), q).toEqual([]);
    expect(marked((await search("twice migr")).items[0].snippet)).toBe("Run the <b>[migr]ation</b> [twice].");
    expect((await search("мигр")).items).toMatchObject([{ reviewId: titled.id, threadId: comment.id }]);
    expect((await team.owner.api.search.tasks.query({ q: "tidy" })).items).toMatchObject([{ id: plain.taskId }]);

    await team.owner.api.review.decide.mutate({ ...plain, decision: "rejected" });
    expect(await idsFor("migr", { state: "rejected" })).toEqual([plain.id]);
    expect(await idsFor("migr", { in: "comments" })).toEqual([comment.id]);
    expect(await idsFor("migr", { in: "reviews", kind: "plan", ownerId: team.owner.id })).toEqual([
      titled.id,
      plain.id,
    ]);

    expect((await outsider.api.search.list.query({ q: "migr" })).items).toEqual([]);
    expect((await outsider.api.search.tasks.query({ q: "tidy" })).items).toEqual([]);
    const intruding = outsider.api.search.list.query({ q: "migr", projectId: team.projectId });
    expect((await refusalOf(intruding)).code).toBe("NOT_FOUND");
    expect((await refusalOf(search("x".repeat(201)))).message).toContain("200 characters");
  });

  test("follows the current version, reads questions, and reaches the end of a 2 MB plan", async () => {
    const first = await submit("# Cache\n\nUse memcached.");
    await expect.poll(() => idsFor("memcached")).toEqual([first.id]);
    await submit(`# Cache\n\n${"A long line of filler.\n".repeat(90_000)}Use valkey.`, first.taskId);
    const asked = await team.agent.api.question.ask.mutate({
      questions: [{ question: "Which store?", options: [{ label: "Valkey" }] }],
    });
    await expect.poll(() => idsFor("valkey")).toEqual([asked.id, first.id]);
    expect(marked((await search("valkey")).items[1].snippet)).toBe("Use [valkey].");
    expect(await idsFor("memcached")).toEqual([]);
  });

  test("pages through everything once, and is the same after a rebuild", async () => {
    const plans = await Promise.all([1, 2, 3].map((number) => submit(`# Paged ${number}`)));
    const add = (_, index) => team.agent.api.comment.add.mutate({ reviewId: plans[0].id, body: `paged ${index}` });
    const made = [...plans, ...(await Promise.all(Array.from({ length: 120 }, add)))].map(({ id }) => id);
    async function everything() {
      const ids = [];
      for (let page = await search("paged", { limit: 2 }); ; ) {
        ids.push(...page.items.map(({ id }) => id));
        if (!page.nextCursor) return ids;
        page = await search("paged", { limit: 50, cursor: page.nextCursor });
      }
    }
    await expect.poll(async () => (await everything()).sort()).toEqual(made.sort());
    const before = await everything();

    await server.kill("SIGTERM");
    await runSql(server, 'DELETE FROM "SearchEntry"; DELETE FROM "Effect"');
    await server.start();
    expect(await everything()).toEqual([]);
    expect((await server.operate("verify", "--rebuild")).code).toBe(0);
    expect(await everything()).toEqual(before);
  });
});

describe("the audit log", () => {
  const list = (filter = {}) => team.owner.api.audit.list.query({ projectId: team.projectId, ...filter });
  const download = (format: string, filter = {}, headers = team.owner.headers as HeadersInit) =>
    fetch(`${server.url}/api/audit/export.${format}?${new URLSearchParams({ projectId: team.projectId, ...filter })}`, {
      headers,
    });

  test("says who did what, and filters and pages", async () => {
    const { readTo } = await list();
    const second = await team.addMember();
    const agent = await team.addAgent(second, "Build box");
    const review = await agent.api.plan.submit.mutate({ markdown: "# Add a cart" });
    await team.owner.api.review.decide.mutate({ ...review, decision: "change_requested", note: "Smaller." });
    await second.api.token.revoke.mutate(agent);

    const exported = await (await download("json", { about: review.id, type: "review,comment" })).json();
    expect(exported.map(({ summary }) => summary).sort()).toEqual([
      "Second Reviewer's agent submitted the plan “Add a cart”",
      "owner commented on “Add a cart”",
      "owner requested changes to “Add a cart”",
    ]);
    expect((await list({ userId: second.id, by: "agent", type: "review.opened" })).items).toMatchObject([
      { agent: "Build box", subject: { path: `/reviews/${review.id}` } },
    ]);
    await team.owner.api.task.block.mutate({ id: review.taskId, reason: "Waits for legal." });
    expect((await list({ about: review.taskId })).items[0]).toMatchObject({
      after: "to blocked",
      reason: "Waits for legal.",
    });
    const { items: newer } = await list({ after: readTo });
    expect(newer.at(-1)).toMatchObject({ position: readTo + 1, before: "added", after: "as a reviewer" });
    expect((await list({ since: newer.at(-1).at })).items).toEqual(newer);
    expect((await list({ until: newer.at(-1).at })).items[0].position).toBe(readTo);

    await Promise.all(
      Array.from({ length: 50 }, () => second.api.comment.add.mutate({ reviewId: review.id, body: "Yes" })),
    );
    const top = await list();
    expect((await list({ cursor: top.nextCursor })).items[0].position).toBe(top.items.at(-1).position - 1);
  });

  test("exports a chain that can be checked again, and cells that stay text", async () => {
    await team.addAgent(team.owner, '=SUM(1,"2") 数据');
    const entries = await (await download("json")).json();
    expect(entries).toHaveLength((await list()).readTo);
    entries.reduce((previous, entry) => {
      expect(hashOf(previous, entry)).toBe(entry.hash);
      return entry.hash;
    }, FIRST_HASH);
    expect(await (await download("json", { type: "none" })).json()).toEqual([]);

    const bytes = Buffer.from(await (await download("csv")).arrayBuffer());
    expect(bytes.toString()).toMatch(/^\ufeff"position"/);
    const rows = parse<Record<string, string>>(bytes, { bom: true, columns: true });
    expect(rows.map(({ hash }) => hash)).toEqual(entries.map(({ hash }) => hash));
    expect(rows.at(-1)).toMatchObject({ acted_as: "person", subject: `'=SUM(1,"2") 数据` });
  });

  test("is for the project's people, and names a wrong filter", async () => {
    expect((await refusalOf(outsider.api.audit.list.query({ projectId: team.projectId }))).code).toBe("NOT_FOUND");
    const callers = [outsider.headers, team.agent.headers, {}];
    const statuses = await Promise.all(callers.map(async (headers) => (await download("csv", {}, headers)).status));
    expect(statuses).toEqual([404, 403, 401]);
    expect((await (await download("csv", { since: "yesterday" })).json()).message).toMatch(/^since: Use a date/);
  });
});
