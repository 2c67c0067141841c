import { beforeEach, expect } from "vitest";
import { textOf } from "@/lib/platform/markdown/text";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { createTeam, type Person, refusalOf, type Team } from "../../support/team";

let team: Team;
let lead: Person;
let second: Person;
test.beforeAll(async ({ server, owner }) => {
  team = await createTeam(server, { owner });
  lead = await team.addMember("Security Lead");
  second = await team.addMember();
});

const setPolicy = (changes) => team.owner.api.project.setPolicy.mutate({ projectId: team.projectId, ...changes });
beforeEach(() => setPolicy({ rules: [], approvers: {} }));

const submit = (steps: string, more = {}) =>
  team.agent.api.plan.submit.mutate({ markdown: `# Plan\n\n${steps}\n\nRun the tests.`, ...more });
const decide = (person: Person, { id, digest }, decision = "approved") =>
  person.api.review.decide.mutate({ id, digest, decision });
const waitsFor = async (person: Person, { id }) => (await person.api.review.waitingIds.query()).includes(id);

test("a credential blocks approval until a new version is without it, and the agent is told", async () => {
  const token = `ghp_${btoa("not a real key, only its shape").slice(0, 36)}`;
  const review = await submit(`Use **this**: ${token}`);
  expect(review.terminalMayAnswer).toBe(false);
  const { findings, html } = await second.api.review.version.query({ id: review.id, number: 1 });
  expect(findings).toMatchObject([{ rule: "secret", severity: "error", location: { line: 3 } }]);
  expect(textOf(html).slice(findings[0].span.start, findings[0].span.end)).toMatch(/^\[REDACTED GitHub token #\w+\]$/);
  expect((await refusalOf(decide(second, review))).message).toMatch(/Validation found an error/);

  await decide(second, review, "change_requested");
  const { message } = await team.agent.api.review.wait.mutate({ id: review.id, waitMs: 0 });
  expect(message).toContain("error at line 3: This line holds a credential (GitHub token).");
  expect(message).not.toContain(token);
  const revised = await submit("Use $GITHUB_TOKEN.", { taskId: review.taskId });
  expect(await decide(second, revised)).toEqual({ state: "approved" });
});

test("high risk opens a gate that the terminal cannot pass, and an agent cannot talk the risk down", async () => {
  const sessionId = "gated";
  const markdown = "# Plan\n\nDROP TABLE carts;\n\nRun the tests.";
  const review = await team.agent.api.plan.submit.mutate({ markdown, sessionId });
  expect(review).toMatchObject({ risk: "high", terminalMayAnswer: false });
  expect(await team.agent.api.plan.submit.mutate({ markdown, sessionId })).toEqual(review);
  expect(await team.agent.api.plan.confirm.mutate({ markdown, sessionId })).toMatchObject({ verdict: "stop" });
  const { versions } = await second.api.review.get.query({ id: review.id });
  expect(versions).toMatchObject([{ gatedBy: ["destructive-command"] }]);

  const lowering = team.agent.api.task.edit.mutate({ id: review.taskId, risk: "low" });
  expect((await refusalOf(lowering)).code).toBe("FORBIDDEN");
  expect(await submit("Tidy the carts.", { sessionId })).toMatchObject({ risk: "high", terminalMayAnswer: false });
  await second.api.task.edit.mutate({ id: review.taskId, risk: "low" });
  expect(await submit("Tidy the carts gently.", { sessionId })).toMatchObject({ risk: "low", terminalMayAnswer: true });
});

test("each rule that applies must be met, and one approval counts for every need that it fits", async () => {
  await setPolicy({
    rules: [
      { when: { paths: ["src/billing", "*.sql"] }, approverIds: [lead.id] },
      { when: { risk: "high" }, approvals: 2 },
    ],
  });
  expect((await submit("Edit src/cart.ts.")).terminalMayAnswer).toBe(true);
  const target = { machine: "laptop", repository: "shop", worktree: "/code/shop", branch: "main" };
  const billing = await submit("Edit /code/shop/src/billing/tax.ts.", { target });
  expect(billing.terminalMayAnswer).toBe(false);
  const { versions } = await second.api.review.get.query({ id: billing.id });
  expect(versions[0].requirement.rules).toMatchObject([{ when: { paths: ["src/billing"] } }]);
  expect(await decide(team.owner, billing)).toEqual({ state: "pending" });
  expect([await waitsFor(second, billing), await waitsFor(lead, billing)]).toEqual([false, true]);
  expect((await refusalOf(decide(second, billing))).message).toMatch(/whom a rule names/);
  expect(await decide(lead, billing)).toEqual({ state: "approved" });

  const both = await submit("In `a.sql`, DROP TABLE carts;");
  expect(await decide(lead, both)).toEqual({ state: "pending" });
  expect((await refusalOf(decide(team.owner, both))).message).toMatch(/You are an author/);
  expect(await decide(second, both)).toEqual({ state: "approved" });
});

test("a reviewer's edit is validated too, and a person whom only a rule names cannot approve alone", async () => {
  await setPolicy({
    approvers: { plan: [second.id] },
    rules: [{ when: { paths: ["*.sql"] }, approverIds: [lead.id] }],
  });
  const { id, digest } = await submit("Edit src/list.ts.");
  expect(await waitsFor(lead, { id })).toBe(false);
  const edited = { id, ...(await second.api.review.edit.mutate({ id, digest, markdown: "# Plan\nTest `b.sql`." })) };
  expect(await decide(lead, edited)).toEqual({ state: "pending" });
  expect(await decide(second, edited)).toEqual({ state: "approved" });
});

test("rules that cannot work are refused with the cause, and no agent can set any", async () => {
  const messageFor = async (rule) => (await refusalOf(setPolicy({ rules: [rule] }))).message;
  expect(await messageFor({ when: {} })).toMatch(/either a risk or at least one path/);
  expect(await messageFor({ when: { paths: ["!docs"] } })).toMatch(/cannot be negated/);
  expect(await messageFor({ when: { risk: "high" }, approverIds: ["nobody"] })).toMatch(/owners and reviewers/);
  expect(await messageFor({ when: { risk: "high" }, approvals: 2, approverIds: [lead.id] })).toMatch(/more approvals/);
  const byAgent = team.agent.api.project.setPolicy.mutate({ projectId: team.projectId, exemptPaths: ["**"] });
  expect((await refusalOf(byAgent)).code).toBe("FORBIDDEN");
});
