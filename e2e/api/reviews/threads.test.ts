import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { changesOn } from "../../support/changes";
import { commitAll } from "../../support/harness";
import { downloadReviews, refusalOf } from "../../support/team";

const RUN = "Run the tests and commit.";
const USERS = `## Users\n\nCopy the **old** accounts.\n\n${RUN}\n`;
const PRICES = `## Prices\n\nConvert to cents.\nDrop the prices table.\nTell sales.\n\n${RUN}\n`;
const planOf = (...sections) => ["# Migrate\n", ...sections].join("\n");

async function open({ agent, owner }, markdown: string) {
  let review = await agent.api.plan.submit.mutate({ markdown });
  const { id, taskId } = review;
  const read = () => owner.api.review.get.query({ id });
  return {
    id,
    read,
    async revise(next: string) {
      review = await agent.api.plan.submit.mutate({ markdown: next, taskId });
      expect(review.id).toBe(id);
    },
    add: (comment, by = owner) => by.api.comment.add.mutate({ reviewId: id, body: "Why?", ...comment }),
    apply: (comment, by = owner) => by.api.comment.applySuggestion.mutate({ id: comment.id, digest: review.digest }),
    lines: async () => (await read()).comments.map(({ line }) => line),
    async feedback() {
      await owner.api.review.decide.mutate({ id, digest: review.digest, decision: "change_requested" });
      return (await agent.api.review.wait.mutate({ id })).feedback;
    },
  };
}

test("a thread stays on its own text or is outdated, alike for the API, Apply, the export and the agent", async ({
  team,
  server,
}) => {
  const plan = await open(team, planOf(USERS, PRICES));
  const second = await team.addMember();
  await plan.add({ quote: RUN, occurrence: 1 });
  const suggestion = await plan.add({ quote: RUN, occurrence: 2, suggestion: "Ship." }, second);
  const drop = await plan.add({ quote: "Drop the prices table." }, team.agent);
  await plan.add({ replyTo: drop.id });
  expect(await plan.lines()).toEqual([7, 15, 12, null]);
  expect(await plan.feedback()).toContain(`On this passage, at line 15:\n   > ${RUN}`);

  await plan.revise(
    planOf("Intro.\n", USERS, PRICES.replace("Convert to cents", "Back up").replace("Tell sales", "Wait")),
  );
  expect(await plan.lines()).toEqual([9, 17, 14, null]);

  await plan.revise(planOf(USERS));
  expect(await plan.lines()).toEqual([7, null, null, null]);
  expect((await refusalOf(plan.apply(suggestion))).message).toMatch(/outdated/);
  const { reviews } = await (await downloadReviews(server.url, team, "json")).json();
  expect(reviews[0].comments.map(({ line }) => line)).toEqual([7, null, null, null]);
  expect(await plan.feedback()).toMatch(
    /1\. On this passage:\n.*\n.*\n\n2\. On this passage of version 1, which has changed/,
  );

  await plan.revise(planOf(USERS, PRICES));
  expect(await plan.lines()).toEqual([7, 15, 12, null]);
  const { version } = await plan.apply(suggestion, second);
  const { markdown } = await team.owner.api.review.content.query({ id: plan.id, number: version });
  expect(markdown).toBe(planOf(USERS, PRICES.replace(RUN, "Ship.")));
  expect((await plan.read()).comments[1]).toMatchObject({ resolvedById: second.id, line: null });
});

test("an anchor as release 0.1.0 made it is carried, also past an erased version and back to an earlier one", async ({
  team,
}) => {
  const plan = await open(team, `\uFEFF${planOf(USERS, PRICES).replaceAll("\n", "\r\n")}`);
  await plan.add({ anchor: { quote: RUN, prefix: "Tell sales.\n", suffix: "\n", start: 125 } });
  await plan.revise(planOf("Something else.\n"));
  await plan.revise(planOf("Intro.\n", USERS, PRICES.replace("Tell sales", "Wait")));
  const late = await plan.add({ quote: "cents" });
  await team.owner.api.review.erase.mutate({ id: plan.id, versions: [2] });
  expect(await plan.lines()).toEqual([17, 13]);

  const before = "MigrateUsersCopytheoldaccounts.Runthetestsandcommit.PricesConvertto".length;
  const span = { start: before, end: before + "cents".length };
  expect(await team.owner.api.review.places.query({ id: plan.id, number: 1 })).toEqual({
    [late.id]: { line: 11, span },
  });
  const drafts = [{ id: "draft", version: 1, ...span }];
  expect((await team.owner.api.review.places.query({ id: plan.id, number: 3, drafts })).draft.line).toBe(13);
  expect(await plan.lines()).toEqual([17, 13]);
});

test("a quote is found as it is shown or as it is written, and is refused if that takes a guess", async ({ team }) => {
  const plan = await open(team, planOf(USERS, PRICES));
  for (const quote of ["the old accounts", "the **old** accounts", "## Prices", "cents. Drop"])
    await plan.add({ quote });
  expect(await plan.lines()).toEqual([5, 5, 9, 11]);

  const refusals = [
    [{ quote: "Drop the users table." }, /not in this version/],
    [{ quote: RUN }, /occurs 2 times\. Say which with "occurrence"/],
    [{ quote: RUN, occurrence: 3 }, /no occurrence 3/],
    [{ occurrence: 1 }, /needs a quote/],
    [{ quote: " " }, /empty/],
  ];
  for (const [input, message] of refusals)
    expect(await refusalOf(plan.add(input))).toEqual({ code: "BAD_REQUEST", message: expect.stringMatching(message) });

  const repeated = { quote: "Tell sales.", requestId: "once" };
  const first = await plan.add(repeated);
  await plan.revise(planOf(USERS));
  expect(await plan.add(repeated)).toEqual(first);
  expect(await plan.lines()).toHaveLength(5);
});

test("a suggestion that would break the plan's structure makes no version and stays open", async ({ team }) => {
  const plan = await open(team, planOf("- Run:\n\n  ```sh\n  make\n  ```\n- Ship\n"));
  const suggestion = await plan.add({ quote: "make", suggestion: "make\n```" });
  expect((await refusalOf(plan.apply(suggestion))).message).toMatch(/would change the structure/);
  expect(await plan.read()).toMatchObject({ versions: [{ number: 1 }], comments: [{ resolvedById: null }] });
});

test("a thread on a change set's line follows that line, and no line like it", async ({ team, machine, desk }) => {
  machine.write("CLAUDE.md", "# Shop\n");
  commitAll(machine, "Add the harness");
  const { propose } = changesOn(machine, team);
  const { id } = await propose("Rules", { "CLAUDE.md": planOf(USERS, PRICES) });
  const quotes = { 6: "(an empty line)", 7: RUN, 15: RUN };
  for (const [line, quote] of Object.entries(quotes)) {
    const file = { path: "CLAUDE.md", side: "after", line: Number(line) };
    const anchor = { quote, prefix: "", suffix: "", start: 0, file };
    await team.owner.api.comment.add.mutate({ reviewId: id, body: "Why?", anchor });
  }
  await propose("Rules", { "CLAUDE.md": planOf("Intro.\n", USERS) }, ["--revise", id]);
  expect((await desk.get(id)).comments.map(({ line }) => line)).toEqual([8, 9, null]);
});
