import { expect } from "vitest";
import { test } from "../../support/agent-fixtures";
import { runSql } from "../../support/database";
import { createTeam, refusalOf, type Team } from "../../support/team";

const marked = (parts) => parts.map(({ text, match }) => (match ? `[${text}]` : text)).join("");

function searchIn(team: Team) {
  const submit = (markdown: string, taskId?: string) => team.agent.api.plan.submit.mutate({ markdown, taskId });
  const search = (q: string, filter = {}) => team.owner.api.search.list.query({ q, ...filter });
  const idsFor = async (q: string, filter = {}) => (await search(q, filter)).items.map(({ id }) => id);
  return { submit, search, idsFor };
}

test("finds titles, then texts and comments, by prefix and in any script, in the caller's projects", async ({
  server,
  team,
}) => {
  const { submit, search, idsFor } = searchIn(team);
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
  expect(await idsFor("migr", { in: "reviews", kind: "plan", ownerId: team.owner.id })).toEqual([titled.id, plain.id]);

  const outsider = await (await createTeam(server, { owner: team.owner })).addMember("Outsider");
  expect((await outsider.api.search.list.query({ q: "migr" })).items).toEqual([]);
  expect((await outsider.api.search.tasks.query({ q: "tidy" })).items).toEqual([]);
  const intruding = outsider.api.search.list.query({ q: "migr", projectId: team.projectId });
  expect((await refusalOf(intruding)).code).toBe("NOT_FOUND");
  expect((await refusalOf(search("x".repeat(201)))).message).toContain("200 characters");
});

test("follows the current version, reads questions, and reaches the end of a 2 MB plan", async ({ team }) => {
  const { submit, search, idsFor } = searchIn(team);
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

test("pages through everything once, and is the same after a rebuild", async ({ server, team }) => {
  const { submit, search } = searchIn(team);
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
