import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { downloadReviews, refusalOf } from "../../support/team";

const options = ["Lint", "Unit and E2E", "Lint, Unit and E2E"].map((label) => ({ label }));
const ask = ({ agent }) =>
  agent.api.question.ask.mutate({ questions: [{ question: "Run?", multiSelect: true, options }] });

test.for([[["Lint, Unit and E2E"]], [["Lint", "Unit and E2E"]], ["Lint, Unit and E2E"]])(
  "%j is kept as it was given, and reaches the agent and the export as one text",
  async ([given], { team, desk, server }) => {
    const review = await ask(team);
    await desk.decide(review, "approved", { answers: { "Run?": given } });
    const answers = { "Run?": "Lint, Unit and E2E" };
    const { givenAnswers, answers: shown } = await desk.get(review.id);
    expect([givenAnswers, shown]).toEqual([{ "Run?": given }, answers]);
    expect((await team.agent.api.review.wait.mutate(review)).answers).toEqual(answers);
    expect(await (await downloadReviews(server.url, team, "md")).text()).toContain("> Lint, Unit and E2E");
  },
);

test("an answer in parts cannot be empty, or over the limit as a whole", async ({ team, desk }) => {
  const review = await ask(team);
  const refusalFor = (given) => refusalOf(desk.decide(review, "approved", { answers: { "Run?": given } }));
  expect((await refusalFor([])).message).toBe("An answer is empty.");
  expect((await refusalFor(["a".repeat(40_000), "b".repeat(40_000)])).code).toBe("PAYLOAD_TOO_LARGE");
});
