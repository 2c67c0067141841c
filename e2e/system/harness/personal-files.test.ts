import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { changesOn } from "../../support/changes";
import { eventually } from "../../support/eventually";
import { agentFile, commitAll, studioOf } from "../../support/harness";
import { listen, refusalOf } from "../../support/team";

const SETTINGS = ".claude/settings.local.json";
const IGNORED_RULE = ".claude/rules/wombat.md";
const IGNORED_AGENT = ".claude/agents/wombat.md";
const SCRIPT = ".claude/hooks/lint.sh";
const PERSONAL = [SETTINGS, IGNORED_RULE, IGNORED_AGENT, "AGENTS.override.md", "CLAUDE.local.md", "wombat-notes.md"];
const ANY_TRACE = /wombat|\.local\.|override/i;

test("personal and ignored files reach only the checkout's member, by every route", async ({
  server,
  team,
  machine,
}) => {
  const { projectId } = team;
  const hooks = { Stop: [{ hooks: [{ type: "command", command: `sh ${SCRIPT} --wombat` }] }] };
  machine.write(".gitignore", "wombat*\n");
  machine.write("CLAUDE.md", "# Shop\n\nAlways use pnpm for packages.\n");
  machine.write(".claude/rules/shared.md", "Never push to the main branch.\n");
  machine.write(".claude/agents/coder.md", agentFile("coder"));
  machine.write(SCRIPT, "echo linting\n");
  // Committed by mistake, so that it is in the last commit too.
  machine.write(SETTINGS, JSON.stringify({ permissions: { allow: ["Bash(wombat:*)"] }, hooks }));
  commitAll(machine, "Add the harness");
  machine.write(IGNORED_RULE, "Always use yarn for packages.\n\nSee @../../wombat-notes.md\n");
  machine.write("wombat-notes.md", "Wombat notes.\n");
  machine.write(IGNORED_AGENT, agentFile("coder", `Run \`${SCRIPT}\`, wombat.`));
  machine.write("AGENTS.override.md", "Wombat mode.\n");
  machine.write("CLAUDE.local.md", "Wombat.\n");
  const changes = changesOn(machine, team);
  const own = await changes.connect();
  const worktreeId = own.id;
  expect(own.files.map(({ path }) => path)).toEqual(expect.arrayContaining(PERSONAL));
  expect(await own.text(SETTINGS)).toContain("Bash(wombat:*)");
  expect(JSON.stringify(own.file("CLAUDE.md").findings.concat(own.file(IGNORED_RULE).findings))).toContain("yarn");
  expect((await team.owner.api.harness.search.query({ worktreeId, query: "wombat" })).files).toHaveLength(5);

  const other = await team.addMember("Other Owner", "owner");
  for (const { api } of [other, await team.addAgent(other)]) {
    const scan = await api.harness.get.query({ worktreeId });
    const shared = [".claude/agents/coder.md", SCRIPT, ".claude/rules/shared.md", "CLAUDE.md"];
    expect(scan.files.map(({ path }) => path)).toEqual(shared);
    expect(JSON.stringify([scan, await api.harness.lastCommit.query({ worktreeId })])).not.toMatch(ANY_TRACE);
    expect(JSON.stringify(scan)).not.toContain("yarn");
    expect((await api.harness.search.query({ worktreeId, query: "wombat" })).files).toEqual([]);
    const digests = [...own.files, ...own.summary.lastChange.map(({ path, after }) => ({ path, digest: after }))];
    for (const { path, digest } of digests.filter(({ digest }) => digest)) {
      const text = api.harness.text.query({ projectId, path: "CLAUDE.md", digest });
      if (PERSONAL.includes(path)) expect(await refusalOf(text)).toMatchObject({ code: "NOT_FOUND" });
      else await text;
    }
  }
  const page = await fetch(`${server.url}/projects/${projectId}/harness?at=${worktreeId}`, { headers: other.headers });
  const html = await page.text();
  expect([html.includes("rules/shared.md"), /wombat/i.test(html)]).toEqual([true, false]);

  const found = async (text: string) => (await other.api.erasure.findText.mutate({ projectId, text })).texts > 0;
  expect([await found("Bash(wombat"), await found("Bash(womba"), await found("use pnpm for pack")]).toEqual([
    true,
    false,
    true,
  ]);

  const edit = { worktreeId, title: "Edit", files: [{ path: IGNORED_RULE, content: "Mine now.\n" }] };
  for (const call of [other.api.changeSet.preview, other.api.changeSet.propose])
    expect((await refusalOf(call.mutate(edit))).message).toContain("one person's own file");
  await team.owner.api.changeSet.preview.mutate(edit);
  const files = [
    { path: SCRIPT, content: null },
    { path: "CLAUDE.md", content: "# Shop\n\nAlways use npm for packages.\n" },
  ];
  const { id } = await team.owner.api.changeSet.propose.mutate({ worktreeId, title: "Tidy", files });
  const shown = await Promise.all([
    other.api.changeSet.preview.mutate({ worktreeId, files }),
    other.api.changeSet.get.query({ id }),
    other.api.review.version.query({ id, number: 1 }),
  ]);
  expect(JSON.stringify(shown)).not.toMatch(/wombat|\.local\.|yarn/i);

  const heard = [];
  const { socket } = await listen(server.url, other.headers);
  socket.onAny((...message) => heard.push(message));
  machine.write(IGNORED_AGENT, agentFile("wombat", "Changed."));
  machine.write(".claude/commands/wombat.md", "A new wombat.\n");
  const rescanned = await eventually(async () => {
    const scan = await studioOf(team).scanOf(machine.repository);
    return Boolean(scan.file(".claude/commands/wombat.md")) && scan;
  });
  machine.write(".claude/agents/coder.md", agentFile("renamed"));
  const othersScan = async () => JSON.stringify(await other.api.harness.get.query({ worktreeId: rescanned.id }));
  await expect.poll(othersScan).toContain("renamed");
  await expect.poll(() => JSON.stringify(heard)).toContain("scans");
  socket.close();
  expect(JSON.stringify(heard) + (await othersScan())).not.toMatch(ANY_TRACE);
});
