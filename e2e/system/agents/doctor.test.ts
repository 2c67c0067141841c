import { chmodSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { taskFileOf } from "../../../src/lib/state-files/devflow/format";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { AGENT_STATE, jsonText } from "../../support/state";

test("doctor changes nothing, and gives a remedy for each failure", async ({ team, machine }) => {
  const files = () =>
    readdirSync(machine.folder, { recursive: true, encoding: "utf8" }).map((path) => [
      path,
      statSync(join(machine.folder, path)).mtimeMs,
    ]);
  async function failures(env = {}) {
    const { stdout, code } = await machine.cli(["doctor", "--json"], { env });
    const { ok, checks } = JSON.parse(stdout);
    const failed = checks.filter(({ status }) => status === "failed");
    expect([ok, code, failed.every(({ remedy }) => remedy)]).toEqual([failed.length === 0, ok ? 0 : 1, true]);
    return failed.map(({ name }) => name);
  }
  const before = files();
  expect(await failures()).toEqual(["server"]);
  expect(await failures(team.agent.env)).toEqual(["hooks", "mcp", "connector"]);
  expect(files()).toEqual(before);
  await machine.connect(team.agent);
  machine.write("agent_state.json", jsonText(AGENT_STATE));
  expect(await failures()).toEqual([]);

  const { Stop, ...hooks } = machine.settings().hooks;
  machine.write(".claude/settings.local.json", jsonText({ hooks }));
  machine.write(join(machine.home, ".claude/.claude.json"), "{}");
  machine.write("agent_state.json", jsonText({ ...AGENT_STATE, blockers: null }));
  machine.write(".devctl/interview.json", '{"schema_version": 1.0, "answers": {}}');
  machine.write(taskFileOf("cart"), "status: [");
  const oldClaude = join(machine.folder, "bin/claude");
  machine.write(oldClaude, "#!/bin/sh\necho '2.1.9 (Claude Code)'\n");
  chmodSync(oldClaude, 0o755);
  await team.owner.api.token.revoke.mutate({ id: team.agent.id });
  expect(await failures({ PATH: `${dirname(oldClaude)}:${process.env.PATH}` })).toEqual([
    "token",
    "hooks",
    "mcp",
    "client",
    "agent_state.json",
    ".devctl/interview.json",
    taskFileOf("cart"),
  ]);
  expect(machine.settings()).toEqual({ hooks });
});
