import { existsSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../../support/agent-fixtures";
import { eventually } from "../../support/eventually";
import { agentFile, commitAll, studioOf, vcmLike } from "../../support/harness";
import { unpack } from "../../support/packs";
import { refusalOf, type Team } from "../../support/team";

const CODER = ".claude/agents/coder.md";

/** The project's one running session, once it matches. */
const sessionLike = ({ owner, projectId }: Team, expected: object) =>
  eventually(async () => {
    const sessions = await owner.api.refresh.list.query({ projectId });
    expect(sessions).toMatchObject([expected]);
    return sessions[0];
  });

test("a session is outdated by an edit, hears of it busy or idle, and a resume renews all but its own prompt", async ({
  server,
  team,
  machine,
}) => {
  machine.write("CLAUDE.md", "# Shop\n\nUse tabs.\n");
  machine.write(CODER, agentFile("coder", "Write small functions."));
  machine.write("src/cart.ts", "");
  commitAll(machine, "Add a harness");
  await machine.connect(team.agent);
  const { projectId } = team;
  const teammate = await team.addMember();
  const asCoder = ["--agent", "coder"];
  const claude = await machine.claude({ args: asCoder, script: [{ tool: "Bash", input: { command: "cd src" } }] });
  const { session_id } = await claude.ask("Go to the source.");
  const { id } = await sessionLike(team, { role: "coder", loadedRevision: 1, harnessRevision: 1, need: null });
  expect((await refusalOf(teammate.api.refresh.notify.mutate({ id }))).message).toBe("This session is up to date.");

  // Neither a file's time nor a document is the harness's content.
  utimesSync(join(machine.repository, "CLAUDE.md"), new Date(), new Date());
  machine.write("docs/TESTING.md", "# Testing\n");
  await eventually(async () =>
    expect((await studioOf(team).scanOf(machine.repository)).file("docs/TESTING.md")).toBeDefined(),
  );
  await sessionLike(team, { harnessRevision: 1, need: null });

  machine.write("CLAUDE.md", "# Shop\n\nUse spaces.\n");
  await sessionLike(team, {
    harnessRevision: 2,
    need: "reminder",
    changes: [{ path: "CLAUDE.md", change: "changed" }],
  });
  expect(await teammate.api.refresh.list.query({ projectId })).toMatchObject([{ need: "reminder", commands: null }]);
  expect((await refusalOf(team.agent.api.refresh.notify.mutate({ id }))).code).toBe("FORBIDDEN");

  await teammate.api.refresh.notify.mutate({ id });
  await sessionLike(team, { notice: { userId: teammate.id }, deliveredAt: expect.any(String) });
  await eventually(() => expect(claude.model.requests[2].news).toMatch(/revision 2\. .*CLAUDE\.md/));

  machine.write(CODER, agentFile("coder", "Write tests first."));
  await sessionLike(team, { harnessRevision: 3, need: "restart", notice: null, deliveredAt: null });
  const read = { tool: "Read", input: { file_path: join(machine.repository, "README.md") } };
  const keepBusy = ({ news }) => {
    if (news.includes("revision 3")) return "Heard it.";
    claude.model.script.push(keepBusy);
    return read;
  };
  claude.model.script.push(() => teammate.api.refresh.notify.mutate({ id }).then(() => read), keepBusy);
  const busyTurn = claude.ask("Keep reading.");
  const { commands } = await sessionLike(team, { deliveredAt: expect.any(String) });
  // It came in the middle of the turn, with a tool's result.
  const told = await eventually(
    () => claude.model.requests.filter(({ news }) => news.includes("revision 3"))[0].toolResults,
  );
  expect(told).toHaveLength(1);
  expect(commands.resume).toMatch(new RegExp(`shop' && claude --agent coder --resume ${session_id}$`));
  await busyTurn;
  await claude.close();

  const resumed = await machine.claude({ args: [...asCoder, "--resume", session_id], script: [] });
  await resumed.ask("Go on.");
  const [{ system, text }] = resumed.model.requests;
  expect([text.includes("Use spaces."), system.includes("Write tests first.")]).toEqual([true, false]);
  await sessionLike(team, { id, need: "restart", changes: [{ path: CODER }] });
  await resumed.ask("/clear");
  await sessionLike(team, { id: expect.not.stringContaining(id), need: "restart", changes: [{ path: CODER }] });
  await resumed.close();

  // What it loads while the server is down is reported later.
  await server.kill();
  const restarted = await machine.claude({ args: asCoder, script: [] });
  await restarted.ask("Start again.");
  await server.start();
  await restarted.ask("Go on.");
  await sessionLike(team, { loadedRevision: 3, need: null });
});

test("a pull raises the revision, and VCM's own with it", async ({ team, machine }) => {
  unpack(vcmLike("0.6.0", "Use tabs."), machine.repository);
  commitAll(machine, "Install VCM");
  machine.git("switch", "-c", "upstream");
  machine.write(".claude/rules/style.md", "Use spaces.\n");
  commitAll(machine, "Add a rule");
  machine.git("switch", "main");
  await machine.connect(team.agent);
  const studio = studioOf(team);
  await eventually(() => studio.scanOf(machine.repository));
  const revisionFile = ".ai/vcm/harness/revision.json";
  expect(existsSync(join(machine.repository, revisionFile))).toBe(false);

  machine.git("pull", ".", "upstream");
  await eventually(() => expect(JSON.parse(machine.read(revisionFile))).toMatchObject({ version: 1, revision: 1 }));
  await expect.poll(() => studio.worktreeAt(machine.repository)).toMatchObject({ harnessRevision: 2 });
  expect(machine.git("status", "--porcelain")).toBe("");
});
