import { generateKeyPairSync } from "node:crypto";
import { expect } from "vitest";
import { test } from "../../support/agent-fixtures";
import { eventually } from "../../support/eventually";
import { studioOf } from "../../support/harness";
import { storedRows } from "../../support/stored-rows";
import { decideFor, QUESTION } from "../../support/tasks";
import { refusalOf } from "../../support/team";

const [TOKEN, OTHER_TOKEN] = ["not a real key, only its shape", "another one, and no more real"].map(
  (words) => `ghp_${btoa(words).slice(0, 36)}`,
);
const KEY = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }).toString().trim();

test("no token or private key is stored, and nobody approves what a marker could hide", async ({
  server,
  team,
  desk,
  machine,
}) => {
  const [{ api }, agent] = [team.owner, team.agent.api];
  const sent = { markdown: `# Deploy with ${TOKEN}\n\n${KEY}\n\nRun the tests.`, sessionId: "one" };
  const plan = await agent.plan.submit.mutate({ ...sent, requestId: "first" });
  for (const again of [sent, { ...sent, requestId: "first" }])
    expect(await agent.plan.submit.mutate(again)).toEqual(plan);
  expect(await agent.plan.confirm.mutate(sent)).toMatchObject({ verdict: "stop", id: plan.id });
  expect(await desk.get(plan.id)).toMatchObject({ versions: [{ errors: 2 }] });
  expect((await api.task.get.query({ id: plan.taskId })).title).toMatch(/^Deploy with \[REDACTED GitHub token/);

  const { markdown } = await api.review.content.query({ id: plan.id, number: 1 });
  const edit = { id: plan.id, ...(await api.review.edit.mutate({ ...plan, markdown: `${markdown} ${OTHER_TOKEN}` })) };
  expect((await refusalOf(desk.decide(edit, "approved"))).message).toMatch(/Validation found an error/);
  const mended = await api.review.edit.mutate({ ...edit, markdown: "# Deploy\n\nRun the tests." });
  expect(await desk.decide({ ...edit, ...mended }, "approved", { note: `Not ${TOKEN}` })).toEqual({
    state: "approved",
  });

  const prompt = (command: string) =>
    agent.permission.request.mutate({ tool: "Bash", input: { command }, sessionId: "two" });
  expect(await desk.decide(await prompt(`gh auth ${TOKEN}`), "approved")).toEqual({ state: "approved" });
  expect(await prompt(`gh auth ${OTHER_TOKEN}`)).toMatchObject({ state: "pending" });
  const hiding = await prompt(KEY.replace("-----END", "reboot\n-----END"));
  expect((await refusalOf(desk.decide(hiding, "approved"))).message).toMatch(/Validation found an error/);

  await machine.connect(team.agent);
  const question = `Is ${TOKEN} live?`;
  const questions = [{ question }, { question: "Go on?" }];
  const hook = machine.session().fire("PermissionRequest", { tool_name: "AskUserQuestion", tool_input: { questions } });
  const stored = markdown.match(/\[REDACTED GitHub.*?\]/)[0];
  const answers = { [`Is ${stored} live?`]: "No", "Go on?": "Yes" };
  await desk.decide(await desk.waiting(`Is ${stored} live?`), "approved", { answers });
  expect((await hook.reply).hookSpecificOutput.decision.updatedInput.answers).toEqual({
    [question]: "No",
    "Go on?": "Yes",
  });

  const { id } = await agent.task.create.mutate({ title: TOKEN, description: KEY });
  await agent.task.edit.mutate({ id, title: OTHER_TOKEN });
  expect((await refusalOf(agent.task.setState.mutate({ id, design: { objective: TOKEN } }))).message).toMatch(/GitHub/);
  await agent.handOff.record.mutate({ taskId: id, to: "architect", note: TOKEN });
  await agent.task.block.mutate({ id, reason: TOKEN });
  await agent.comment.add.mutate({ reviewId: plan.id, body: KEY });
  const anchor = { quote: `with ${TOKEN}`, prefix: OTHER_TOKEN, suffix: TOKEN, start: 0 };
  await agent.comment.add.mutate({ reviewId: plan.id, version: 1, body: "From my own copy.", anchor });
  const asking = await agent.task.create.mutate({ title: "Ask the team" });
  await agent.task.move.mutate({ id: asking.id, to: "intaking" });
  await agent.task.move.mutate({ id: asking.id, to: "awaiting_intake_decision", question: QUESTION });
  await decideFor(team, asking.id, "approved", `Use ${TOKEN}`);

  const { id: worktreeId } = await eventually(() => studioOf(team).scanOf(machine.repository));
  const files = [{ path: "AGENTS.md", content: `Sign in with ${TOKEN}.` }];
  const changes = await api.changeSet.propose.mutate({ worktreeId, title: `Add ${TOKEN}`, files });
  expect((await refusalOf(desk.decide(changes, "approved"))).message).toMatch(/Validation found an error/);

  const rows = (await storedRows(server)).toLowerCase();
  for (const secret of [TOKEN.slice(4), OTHER_TOKEN.slice(4), KEY.split("\n")[1]])
    expect(rows.includes(secret.toLowerCase()), secret).toBe(false);
});
