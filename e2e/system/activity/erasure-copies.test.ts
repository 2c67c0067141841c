// What erasing must reach besides the text itself, and what it must leave.
import { expect } from "vitest";
import { test } from "../../support/agent-fixtures";
import { storedRows } from "../../support/stored-rows";
import { createTeam, downloadReviews } from "../../support/team";

test("a comment or a version goes alone, and its text with the last one that holds it", async ({ server, team }) => {
  const { owner, agent, projectId } = team;
  const { api } = owner;
  const other = await team.addMember();
  const submit = (markdown: string) => agent.api.plan.submit.mutate({ markdown });
  const [first, second] = [await submit("# Storefront\n\nOne."), await submit("Storefront")];
  const say = (person, { id: reviewId }, body: string) => person.api.comment.add.mutate({ reviewId, body });
  const mine = await say(owner, first, "Do not deploy quokka.");
  const theirs = await say(other, second, "Do not deploy quokka.");
  const name = await say(owner, first, "Storefront");
  const bodiesOn = async ({ id }) => (await api.review.get.query({ id })).comments.map(({ body }) => body);
  const found = async () => (await api.search.list.query({ q: "quokka" })).items.length;
  await expect.poll(found).toBe(2);

  await api.review.erase.mutate({ id: first.id, versions: [1], commentIds: [mine.id, name.id] });
  await api.review.erase.mutate({ id: second.id, versions: [1] });
  expect(await bodiesOn(first)).toEqual(["[erased]", "[erased]"]);
  expect(await bodiesOn(second)).toEqual(["Do not deploy quokka."]);
  expect((await api.account.me.query()).projects.find(({ id }) => id === projectId).name).toBe("Storefront");
  await expect.poll(found).toBe(1);

  const anchor = { quote: "quokka", prefix: "", suffix: "", start: 0 };
  await api.comment.add.mutate({ reviewId: first.id, version: 1, anchor, body: "From a stale page." });
  await api.review.erase.mutate({ id: second.id, commentIds: [theirs.id] });
  expect(await storedRows(server)).not.toContain("quokka");
  expect(await server.operate("verify")).toMatchObject({ code: 0 });
});

test("a secret goes where a title cut it short or Markdown changed it, and from drafts", async ({ server, team }) => {
  const { owner, agent, projectId } = team;
  const { api } = owner;
  const secret = `gerenuk${"7x".repeat(28)}z`;
  const heading = `${"Rotate the key ".repeat(5)}${secret}`;
  const submit = (markdown: string) => agent.api.plan.submit.mutate({ markdown });
  const plan = await submit(`# ${heading}\n\nOne.`);
  await submit(`# ${heading}\n\nTwo.`);
  await agent.api.permission.request.mutate({ tool: "Bash", input: { command: `echo ${heading}` } });
  const { title } = await api.review.get.query(plan);
  expect(title).toMatch(/gerenuk\w+…$/);
  const task = await api.task.create.mutate({ projectId, title });
  await api.erasure.eraseText.mutate({ projectId, text: secret });
  expect((await api.task.get.query(task)).title).toBe(`${"Rotate the key ".repeat(5)}[erased]`);

  const [written, shown] = ["dikdik*47*11\\_&amp;x", "dikdik4711_&x"];
  const rendered = await submit(`# Sign in\n\nUse ${written} today.`);
  const innocent = await submit("# Other\n\nUse dikdik_4711_&x today.");
  await api.comment.add.mutate({ reviewId: innocent.id, body: `Is \`${written}\` or ${shown} right?` });
  expect(await api.erasure.findText.mutate({ projectId, text: shown })).toEqual({ texts: 2, versions: 1 });
  await api.erasure.eraseText.mutate({ projectId, text: shown });
  expect(await api.review.get.query(rendered)).toMatchObject({ state: "withdrawn" });
  expect(await api.review.get.query(innocent)).toMatchObject({
    state: "pending",
    comments: [{ body: "Is `[erased]` or [erased] right?" }],
  });
  expect(await (await downloadReviews(server.url, team, "json")).text()).not.toContain("gerenuk");
  expect(await storedRows(server)).not.toMatch(/gerenuk|dikdik\*|dikdik4711/);
  expect(await server.operate("verify")).toMatchObject({ code: 0 });

  const clean = async (name: string, draft: unknown, person = owner) => {
    const answer = await person.api.erasure.cleanDraft.mutate({ name, text: JSON.stringify(draft) });
    return answer && JSON.parse(answer.text || '"dropped"');
  };
  const edit = { base: 1, text: `Mine: ${written}, ${secret}.` };
  expect(await clean(`${rendered.id}:edit`, edit)).toEqual({ base: 1, text: "Mine: [erased], [erased]." });
  const passage = { version: 1, anchor: { quote: "today", prefix: "4711_&x " }, body: "Why?" };
  expect(await clean(`${rendered.id}:passages`, [passage])).toMatchObject([{ anchor: { prefix: "" }, body: "Why?" }]);
  expect(await api.erasure.cleanDraft.mutate({ name: "note", text: `"${shown}` })).toEqual({ text: '"[erased]' });
  expect(await clean(`${innocent.id}:edit`, { base: 1, text: "Nothing of it." })).toBeNull();
  await api.review.erase.mutate({ id: innocent.id, versions: [1] });
  expect(await clean(`${innocent.id}:edit`, { base: 1, text: "A copy." })).toBe("dropped");
  const outsider = await (await createTeam(server, { owner })).addMember();
  expect(await clean("edit", edit, outsider)).toBeNull();
});
