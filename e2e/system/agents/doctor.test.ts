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

  const userSettings = join(machine.home, ".claude/settings.json");
  machine.write(userSettings, "{}");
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
  expect(machine.read(userSettings)).toBe("{}");
});

test("connect and doctor name a managed setting that turns the hooks off, and work around the others", async ({
  team,
  desk,
  machine,
}) => {
  await desk.setPolicy({ requirePlan: true });
  async function under(managed: object) {
    machine.write(join(machine.home, ".claude/remote-settings.json"), `\uFEFF${jsonText(managed)}`);
    const { stdout } = await machine.connect(team.agent);
    const { checks } = JSON.parse((await machine.cli(["doctor", "--json"])).stdout);
    return { stdout, ...checks.find(({ name }) => name === "hooks") };
  }
  const silenced = await under({ allowManagedHooksOnly: true });
  expect(silenced).toMatchObject({ status: "failed", remedy: expect.stringContaining("countersign plugin FOLDER") });
  expect(silenced.message).toMatch(/allowManagedHooksOnly in \S+remote-settings.json/);
  expect(silenced.stdout).toContain(`Warning: ${silenced.message} ${silenced.remedy}`);
  expect(silenced.stdout).not.toContain("Next, run");

  const entries = JSON.parse((await machine.cli(["plugin", join(machine.folder, "company")])).stdout);
  expect(await under({ allowManagedHooksOnly: true, allowedHttpHookUrls: [], ...entries })).toMatchObject({
    status: "ok",
    message: expect.stringMatching(/allowedHttpHookUrls.*needs no change/),
  });

  expect(await under({ strictKnownMarketplaces: [] })).toMatchObject({
    stdout: expect.stringMatching(/strictKnownMarketplaces.*settings.local.json instead/),
    status: "warning",
  });
  machine.write(join(machine.home, ".claude/settings.json"), "{}");
  expect(await machine.session().refusal("Write", { file_path: "a.ts" })).toContain("requires an approved plan");

  machine.write(join(machine.home, ".claude/remote-settings.json"), '{"allowManagedHooksOnly": true,}');
  expect((await machine.cli(["doctor"])).stdout).toMatch(/warning +hooks.*remote-settings.json is not valid JSON/);
});
