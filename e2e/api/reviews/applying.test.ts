// Applying a suggestion with an approval, and what becomes of reviewers' edits when the agent resubmits.
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { mcpOverHttp } from "../../support/mcp";
import { refusalOf, type Team } from "../../support/team";

const PLAN = "# Limits\n\nAllow five requests a minute.\n\nRun the tests.";
const EDITED = PLAN.replace("five", "ten");

const submit = ({ agent }: Team, markdown: string) => agent.api.plan.submit.mutate({ markdown, sessionId: "one" });

async function suggested(team: Team) {
  const reviewer = await team.addMember("Suggester");
  const review = await submit(team, PLAN);
  const { id } = await reviewer.api.comment.add.mutate({
    reviewId: review.id,
    body: "",
    quote: "five",
    suggestion: "ten",
  });
  const apply = (approve: boolean, { api } = reviewer) =>
    api.comment.applySuggestion.mutate({ id, digest: review.digest, approve });
  return { review, reviewer, apply };
}

test("applying and approving is one step where authors may approve", async ({ team }) => {
  const { review, apply } = await suggested(team);
  const waiting = team.agent.api.review.wait.mutate({ id: review.id, digest: review.digest });
  expect(await apply(true)).toMatchObject({ state: "approved", version: 2 });
  expect((await waiting).approved).toMatchObject({ content: EDITED, edited: true });
});

test("where they may not, nothing is applied, and the author can apply it instead", async ({ team, desk }) => {
  await desk.setPolicy({ authorMayApprove: false });
  const { review, reviewer, apply } = await suggested(team);
  expect((await refusalOf(apply(true))).message).toMatch(/^Nothing was applied.*You are an author/);
  expect(await desk.get(review.id)).toMatchObject({ versions: [{ number: 1 }], comments: [{ resolvedById: null }] });
  const { digest } = await apply(false, team.owner);
  expect(await desk.decide({ id: review.id, digest }, "approved", {}, reviewer)).toEqual({ state: "approved" });
});

test("a resubmission that lacks an edit says so, until the edit is back", async ({ server, team, desk }) => {
  const { review, apply } = await suggested(team);
  const lacking = async () => (await desk.get(review.id)).versions.at(-1).lacksEdits;
  await apply(false);
  expect(await submit(team, PLAN)).toMatchObject({ version: 2 });
  expect((await submit(team, `${EDITED} All.`)).warning).toBeUndefined();

  const told = "In version 2, Suggester wrote:\n> Allow ten requests a minute.";
  expect((await submit(team, `${PLAN} Twice.`)).warning).toContain(told);
  expect(await lacking()).toEqual([2]);
  const { say } = await mcpOverHttp(server, team.agent);
  expect(await say("submit_plan", { markdown: `${PLAN} Thrice.`, taskId: review.taskId })).toContain(told);
  await desk.decide(await desk.get(review.id), "change_requested");
  expect((await team.agent.api.review.wait.mutate({ id: review.id })).message).toContain(told);

  const { digest } = await team.agent.api.plan.submit.mutate({ markdown: PLAN, taskId: review.taskId });
  const unrelated = await team.owner.api.review.edit.mutate({ id: review.id, digest, markdown: `${PLAN} Soon.` });
  expect(await lacking()).toEqual([2]);
  await team.owner.api.review.edit.mutate({ id: review.id, ...unrelated, markdown: EDITED });
  expect(await lacking()).toBeUndefined();
});

test("an approval in the terminal does not drop an edit in silence", async ({ team, desk }) => {
  const { review, apply } = await suggested(team);
  await apply(false);
  const verdict = await team.agent.api.plan.confirm.mutate({ markdown: PLAN, sessionId: "one" });
  expect(verdict).toMatchObject({ verdict: "terminal", message: expect.stringContaining("> Allow ten") });
  expect((await desk.get(review.id)).versions.at(-1)).toMatchObject({ number: 3, lacksEdits: [2] });
});
