import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { FEEDBACK_FOLDER } from "@/lib/issues/operations";
import { VCM_REPOSITORY } from "@/lib/issues/repository";
import { test } from "../../support/agent-fixtures";
import { changesOn } from "../../support/changes";
import { runSql } from "../../support/database";
import { commitAll, vcmLike } from "../../support/harness";
import { factsIn, mcpOverHttp } from "../../support/mcp";
import { unpack } from "../../support/packs";
import { drawFrom } from "../../support/privacy/draw";
import { sourceOf } from "../../support/privacy/project";
import { corpusOf, isRight } from "../../support/privacy/score";
import { tuningPart } from "../../support/privacy/tuning";
import { TOKEN } from "../../support/state";
import { listen, refusalOf } from "../../support/team";

/** It looks harmless, so only a checkout can know what it is. */
const secret = "marmaladeotterspoons";
const RULE = "Before any handoff the architect records scaffold manifests, risks and stop conditions for reviewers.";

test("`privacy check` finds a checkout's private material with no server, and leaves the rest", async ({ machine }) => {
  const { cases, folder } = corpusOf(tuningPart, 1, machine.folder);
  async function check(text: string) {
    machine.write(join(folder, "notes.md"), text);
    const { code, stdout } = await machine.cli(["privacy", "check", "notes.md", "--json"], { cwd: folder });
    return { code, ...JSON.parse(stdout) };
  }
  const clean = cases
    .filter(({ group }) => group === "clean")
    .map(({ text }) => text)
    .join("\n\n");
  expect(await check(clean)).toEqual({ code: 0, findings: [], redacted: clean });

  const own = cases.filter(({ group }) => group === "project");
  const { code, findings, redacted } = await check(`\uFEFF${own.map(({ text }) => text).join("\r\n\r\n")}`);
  expect(code).toBe(1);
  let offset = 1;
  for (const one of own) {
    const inside = findings.map(({ start, end }) => ({
      start: Math.max(0, start - offset),
      end: Math.max(0, end - offset),
    }));
    expect(isRight(one, inside), one.kind).toBe(true);
    offset += one.text.length + 4;
  }
  expect(await check(redacted)).toMatchObject({ code: 0 });
  expect((await check(`It fails in ${folder}/src.`)).redacted).toBe("It fails in [path-1]/src.");
  expect((await machine.cli(["privacy", "check", "missing.md"])).code).toBe(2);
});

test("a teammate who only redacts a draft is no author, and so can still submit it", async ({ team, desk }) => {
  const { api, id: teammateId } = await team.addMember();
  const { id, digest } = await team.agent.api.issue.draft.mutate({ title: "It fails", problem: "Ask ops@acme.io." });
  const authors = async () => (await desk.get(id)).versions.at(-1).authorIds;
  const redacted = await api.issue.redact.mutate({ id, digest });
  expect(await authors()).toEqual([team.owner.id]);
  await api.issue.edit.mutate({ id, ...redacted, impact: "Nothing ships." });
  expect(await authors()).toEqual([team.owner.id, teammateId]);
});

test("findings are redacted or kept, any edit is reviewed again, and no credential is stored", async ({ team }) => {
  const { issue, search, audit } = team.owner.api;
  const { projectId } = team;
  const problem = `It printed ${TOKEN} for ops@acme.io in /home/zuvora/app. Ask ops@acme.io or dev@acme.io.`;
  const request = {
    title: "Quetzal fails at 10.2.3.4",
    problem,
    repository: "https://github.com/upstream/tool.git",
    requestId: "one",
  };
  const { id, removed, ...made } = await team.agent.api.issue.draft.mutate(request);
  expect({ removed, ...made }).toMatchObject({ removed: ["GitHub token"], repository: "upstream/tool" });
  expect((await team.agent.api.issue.draft.mutate(request)).id).toBe(id);
  const get = () => issue.get.query({ id });
  const first = await get();
  const keysOf = (kind: string) => first.findings.filter((finding) => finding.kind === kind).map(({ key }) => key);
  expect(first.obstacle).toBe("Redact or keep 4 privacy findings first.");

  await issue.keep.mutate({ id, digest: first.digest, keys: keysOf("address") });
  const second = await issue.redact.mutate({ id, digest: first.digest, keys: keysOf("email").slice(0, 1) });
  const { digest } = await issue.redact.mutate({ id, ...second });
  expect(await get()).toMatchObject({ obstacle: null, findings: [{ keptById: team.owner.id }] });
  expect((await get()).draft.fields.problem).toBe(
    "It printed [credential-1] for [email-1] in /home/[user-1]/app. Ask [email-1] or [email-2].",
  );
  expect(JSON.stringify(await audit.list.query({ projectId }))).toContain("chose to keep");

  const edited = await issue.edit.mutate({ id, digest, context: `<!-- secretlint-disable 10.9.9.9 ${TOKEN} -->` });
  expect(edited).toMatchObject({ removed: ["GitHub token"], findings: [{ field: "context", kind: "address" }] });
  const moved = await issue.edit.mutate({ id, digest: edited.digest, repository: "upstream/other" });
  expect(moved.findings.map(({ field }) => field)).toEqual(["title", "context"]);

  const plan = await team.agent.api.plan.submit.mutate({ markdown: "# Quetzal plan" });
  await expect.poll(async () => JSON.stringify(await search.list.query({ q: "quetzal" }))).toContain(plan.id);
  expect(
    JSON.stringify([await search.list.query({ q: "quetzal" }), await audit.list.query({ projectId })]),
  ).not.toContain("fails at");
});

test("two people's edits are merged, or come back as a conflict that stores nothing", async ({ team }) => {
  const [first, viewer] = [team.owner.api.issue, (await team.addMember("Viewer", "viewer")).api.issue];
  const { projectId } = team;
  const { id, digest } = await first.draft.mutate({
    projectId,
    title: "Gate",
    problem: "The gate hangs after an update to the harness.",
  });
  await first.edit.mutate({
    id,
    digest,
    title: "Gate hangs",
    problem: "The final gate hangs after an update to the harness.",
  });
  const merged = await team.agent.api.issue.edit.mutate({
    id,
    digest,
    fix: "Reopen it.",
    problem: "The gate hangs after an update to the fixed harness.",
  });
  expect(await first.edit.mutate({ id, digest, title: "Gate sticks", impact: "Severe." })).toMatchObject({
    conflicts: ["title"],
    digest: merged.digest,
  });
  expect(await viewer.get.query({ id })).toMatchObject({
    obstacle: "Choose the repository first.",
    draft: {
      fields: {
        title: "Gate hangs",
        problem: "The final gate hangs after an update to the fixed harness.",
        fix: "Reopen it.",
        impact: "",
      },
    },
  });
  expect((await refusalOf(viewer.edit.mutate({ id, digest, title: "Mine" }))).code).toBe("FORBIDDEN");
  const tooLong = first.edit.mutate({ id, digest: merged.digest, context: "x ".repeat(32_760) });
  expect((await refusalOf(tooLong)).message).toBe("The issue is over GitHub's limit of 65,536 characters.");
});

test("in a VCM project, drafts come filled in from the CLI, MCP and VCM's feedback files", async ({
  server,
  team,
  machine,
}) => {
  const { projectId } = team;
  const { issue, checkout } = team.owner.api;
  unpack(vcmLike("0.6.0", RULE), machine.repository);
  commitAll(machine, "Install");
  const name = "20260301T100000Z-coder-gate.md";
  const feedback = `\uFEFF# Gate loops\r\n\r\n- Reporter role: coder\r\n- Task slug: secret-task\r\n- Summary: It loops with ${secret}.\r\n\r\n## Expected behavior\r\n\r\nOne round.\r\n`;
  machine.write(`${FEEDBACK_FOLDER}/${name}`, feedback);
  machine.write(".env", `APP_SECRET=${secret}\n`);
  symlinkSync(join(machine.repository, ".env"), join(machine.repository, FEEDBACK_FOLDER, "link.md"));
  await changesOn(machine, team).connect();
  const checked = async (id: string) => {
    await issue.check.mutate({ id });
    return issue.get.query({ id });
  };

  machine.write(
    "issue.md",
    `# A rule is wrong\n\nIn .claude/agents/coder.md and CLAUDE.md:\n\n> ${RULE}\n\n## Impact\n\nEvery handoff stalls until somebody restarts the orchestrator.\n`,
  );
  const fromCli = JSON.parse((await machine.cli(["issue", "draft", "issue.md", "--json"])).stdout);
  expect(await checked(fromCli.id)).toMatchObject({
    obstacle: null,
    checkedBy: 1,
    draft: {
      repository: VCM_REPOSITORY,
      fields: { version: "0.6.0", affected: "- `.claude/agents/coder.md`\n- `CLAUDE.md`" },
    },
  });

  const [{ id: checkoutId }] = await checkout.list.query({ projectId });
  expect(await issue.feedback.query({ checkoutId })).toMatchObject([{ name, title: "Gate loops", draftId: null }]);
  expect((await refusalOf(issue.draftFromFeedback.mutate({ checkoutId, name: "link.md" }))).code).toBe("NOT_FOUND");
  const { id } = await issue.draftFromFeedback.mutate({ checkoutId, name });
  expect((await issue.draftFromFeedback.mutate({ checkoutId, name })).id).toBe(id);
  expect((await checked(id)).draft.fields).toMatchObject({
    problem: "It loops with [credential-1].",
    expected: "One round.",
    context: "Reporter role: coder",
  });
  expect(existsSync(join(machine.repository, FEEDBACK_FOLDER, name))).toBe(true);

  await issue.setTarget.mutate({ projectId, repository: "upstream/fork" });
  const { say } = await mcpOverHttp(server, team.agent);
  const answer = await say("draft_issue", { title: "By MCP", problem: "See /Users/zuvora/x" });
  expect(answer).toContain("user name in a home path (problem)");
  expect((await checked(factsIn(answer).id)).draft).toMatchObject({
    repository: "upstream/fork",
    fields: { version: "" },
  });
  expect((await machine.cli(["issue", "list"])).stdout).toMatch(/By MCP\n.*Gate loops\n.*A rule is wrong/);
});

test("submission waits for a checkout, and a secret that one finds is erased from every version", async ({
  server,
  team,
  machine,
}) => {
  const { issue, review, comment, search } = team.owner.api;
  const source = sourceOf(drawFrom(1));
  const changes = changesOn(machine, team);
  machine.write(".env", `\uFEFFexport APP_SECRET="${secret}"\r\n`);
  machine.write(join(machine.addWorktree("task"), "src/new.ts"), source);
  await changes.connect();
  await changes.killConnector();

  const first = await team.agent.api.issue.draft.mutate({
    title: `Echoes ${secret}`,
    problem: `It says ${secret}.`,
    repository: "upstream/tool",
  });
  const { id } = first;
  // Content is stored once for a project, so a comment in the very words of the title goes with it.
  const plan = await team.agent.api.plan.submit.mutate({ markdown: "# Plan" });
  const repeatTitle = () => comment.add.mutate({ reviewId: plan.id, body: `Echoes ${secret}` });
  const hits = async () => (await search.list.query({ q: secret })).items.length;
  const commentsOnPlan = async () => (await review.get.query({ id: plan.id })).comments.map(({ body }) => body);
  await repeatTitle();
  await expect.poll(hits).toBe(1);
  const anchor = { quote: `says ${secret}`, prefix: "", suffix: "", start: 0 };
  await comment.add.mutate({ reviewId: id, body: "Why?", anchor });
  const { digest } = await issue.edit.mutate({
    id,
    digest: first.digest,
    title: "Echoes",
    context: source.replaceAll("  ", "\t"),
  });
  expect((await refusalOf(issue.submit.mutate({ id, digest, login: null }))).message).toMatch(
    /No checkout has compared/,
  );
  expect((await refusalOf(issue.check.mutate({ id }))).message).toMatch(/offline/);
  const everything = async () =>
    JSON.stringify([
      await review.get.query({ id }),
      await issue.get.query({ id }),
      await review.version.query({ id, number: 1 }),
      await review.content.query({ id, number: 2 }),
      await review.diff.query({ id, from: 1, to: 2 }),
    ]);
  expect(await everything()).toContain(secret);

  const browser = await listen(server.url, team.owner.headers);
  changes.startConnector();
  await expect
    .poll(() => issue.get.query({ id }))
    .toMatchObject({ version: 3, isWaiting: false, findings: [{ kind: "excerpt" }] });
  expect((await issue.get.query({ id })).draft.fields.problem).toBe("It says [credential-1].");
  expect((await review.get.query({ id })).versions.map(({ erased }) => erased)).toEqual([true, true, undefined]);
  expect(await everything()).not.toContain(secret);
  expect(await everything()).toContain("This version has been erased");
  await expect.poll(() => browser.changes.some(({ hasErased }) => hasErased)).toBe(true);
  browser.socket.close();
  expect(await hits()).toBe(0);
  await repeatTitle();
  expect(await commentsOnPlan()).toEqual(["[erased]", `Echoes ${secret}`]);

  await server.kill("SIGTERM");
  const holding = await runSql(
    server,
    `SELECT json FROM "Content" WHERE json LIKE '%${secret}%' OR json LIKE '%${TOKEN}%'`,
  );
  expect([holding].flat()[0].rows).toEqual([{ json: `"Echoes ${secret}" ` }]);
  expect((await server.operate("verify", "--rebuild")).code).toBe(0);
  await runSql(server, `UPDATE "Content" SET json = '"Something else"' WHERE json = '"[erased]"'`);
  expect((await server.operate("verify")).stdout).toMatch(/has been altered/);
});
