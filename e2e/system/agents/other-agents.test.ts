// What `connect` and `disconnect` do to other agents' settings. The `agents` suite runs the clients themselves.
import { chmodSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import type { Machine } from "../../support/machine";
import { BIN } from "../../support/server";
import { HAS_TERMINAL, runInTerminal } from "../../support/terminal";

const MINE = { hooks: [{ type: "command", command: "./notify.sh" }] };

const SETTINGS = {
  ".codex/config.toml": '# Mine\r\nmodel = "mine"',
  ".codex/hooks.json": `\uFEFF${JSON.stringify({ hooks: { Stop: [MINE] } }, null, "\t")}`,
  ".gemini/settings.json": '// Mine\n{\n  "hooks": {\n    // None yet\n  },\n  "theme": "https://a//b" // Dark\n}\n',
  ".copilot/mcp-config.json": '{"mcpServers":{}}',
  ".config/opencode/opencode.jsonc": "{}",
};

function homeOf(machine: Machine) {
  const write = (name: string, text: string) => machine.write(join(machine.home, name), text);
  const read = (name: string) => machine.read(join(machine.home, name));
  for (const [name, text] of Object.entries(SETTINGS)) write(name, text);
  const listing = () =>
    Object.keys(SETTINGS).map((name) => [read(name), readdirSync(join(machine.home, name, ".."), { recursive: true })]);
  async function doctor() {
    const { checks } = JSON.parse((await machine.cli(["doctor", "--json"])).stdout);
    return Object.fromEntries(checks.map(({ name, status, message }) => [name, `${status}: ${message}`]));
  }
  return { write, read, listing, doctor };
}

test("every agent's settings come back byte for byte, with the last repository", async ({ machine, team }) => {
  const home = homeOf(machine);
  const before = home.listing();
  const { stdout, stderr } = await machine.connect(team.agent);
  for (const name of ["Codex", "OpenCode", "Gemini CLI", "Copilot CLI"])
    expect(stderr).toContain(`${name} is installed.`);
  expect(stdout).toContain("Warning: Codex is not held.");
  expect(await home.doctor()).toMatchObject({
    codex: expect.stringMatching(/^warning: .*not trusted/),
    opencode: expect.stringMatching(/^ok/),
    gemini: expect.stringMatching(/^ok/),
    copilot: expect.stringMatching(/^ok/),
  });

  const connected = home.listing();
  const cwd = machine.addRepository("second");
  await machine.cli(["connect"], { cwd, env: team.agent.env });
  await machine.cli(["disconnect"]);
  expect(home.listing()).toEqual(connected);
  await machine.cli(["disconnect"], { cwd });
  expect(home.listing()).toEqual(before);
});

test("what the user changes meanwhile stays, and doctor says when that frees an agent", async ({
  machine,
  team,
  desk,
}) => {
  const home = homeOf(machine);
  await desk.setPolicy({ requirePlan: true });
  await machine.connect(team.agent);

  const { hooks } = JSON.parse(home.read(".codex/hooks.json").trim());
  home.write(".codex/hooks.json", JSON.stringify({ hooks: { ...hooks, Stop: [...hooks.Stop, MINE] } }));
  const trust = (place: number) =>
    `\r\n\r\n[hooks.state."${machine.home}/.codex/hooks.json:stop:${place}:0"]\r\ntrusted_hash = "sha256:a"`;
  home.write(".codex/config.toml", home.read(".codex/config.toml") + trust(1) + trust(2));
  home.write(".gemini/trustedFolders.json", JSON.stringify({ "/": "TRUST_FOLDER", [machine.folder]: "DO_NOT_TRUST" }));
  expect((await home.doctor()).gemini).toMatch(/^failed: .*does not trust/);
  home.write(".gemini/trustedFolders.json", "{}");
  machine.write(join(machine.repository, ".gemini/settings.json"), '{"hooksConfig": {"enabled": false}}');
  machine.write(join(machine.repository, ".claude/settings.json"), '{"disableAllHooks": true}');
  expect(await home.doctor()).toMatchObject({
    gemini: expect.stringMatching(/^failed: .*shop.\.gemini.settings\.json turns its hooks off/),
    copilot: expect.stringMatching(/^failed: .*shop.\.claude.settings\.json turns all hooks off/),
  });
  for (const name of [".gemini/settings.json", ".claude/settings.json"]) rmSync(join(machine.repository, name));
  const changed = (text: string) => text.replace("{", '{ /* Later */ "hooksConfig": {"enabled": false},');
  home.write(".gemini/settings.json", changed(home.read(".gemini/settings.json")));
  home.write(".copilot/settings.json", '{"disableAllHooks": true}');
  home.write(".config/opencode/plugins/countersign.js", "");
  expect(await home.doctor()).toMatchObject({
    gemini: expect.stringMatching(/^failed: Gemini CLI is not held.*turns its hooks off/),
    copilot: expect.stringMatching(/^failed: Copilot CLI is not held.*turns all hooks off/),
    opencode: expect.stringMatching(/^failed: OpenCode is not held/),
  });

  await machine.cli(["disconnect"]);
  expect(home.read(".gemini/settings.json")).toBe(changed(SETTINGS[".gemini/settings.json"]));
  // Their second hook has moved up, and is still trusted.
  expect(JSON.parse(home.read(".codex/hooks.json"))).toEqual({ hooks: { Stop: [MINE, MINE] } });
  expect(home.read(".codex/config.toml")).toBe(SETTINGS[".codex/config.toml"] + trust(1));
});

test("an agent's invalid settings are left alone, and keep no other agent from being held", async ({
  machine,
  team,
}) => {
  const home = homeOf(machine);
  home.write(".gemini/settings.json", '{"key": "secret"');
  home.write(".codex/hooks.json", '{"hooks": []}');
  home.write(".codex/config.toml", "");
  const before = home.listing();
  const { stdout } = await machine.connect(team.agent);
  expect(stdout).toMatch(/Warning: Gemini CLI is not held\. \S+settings\.json is not a valid JSON object/);
  expect(stdout).toMatch(/Warning: Codex is not held\. .*hooks/);
  expect(stdout).toContain("Copilot CLI is held here");
  expect(stdout).not.toContain("secret");
  await machine.cli(["disconnect"]);
  expect(home.listing()).toEqual(before);
});

test.runIf(HAS_TERMINAL)(
  "an agent is left alone until its user agrees, and gets its own server back",
  async ({ machine, team }) => {
    const [gemini, copilot] = [".gemini/settings.json", ".copilot/mcp-config.json"].map((name) =>
      join(machine.home, name),
    );
    const own = '{ "mcpServers": { "countersign": { "command": "countersign", "args": ["mcp"] } } }';
    machine.write(gemini, own);
    const bin = join(machine.home, "bin");
    machine.write(join(bin, "gemini"), "");
    chmodSync(join(bin, "gemini"), 0o755);
    const env = { ...machine.env, ...team.agent.env, PATH: `${bin}:/usr/bin:/bin` };
    const words = [process.execPath, BIN, "connect", "--share", "--no-plan-mode", "--no-sample"];
    const terminal = machine.closeLater(runInTerminal(words, { cwd: machine.repository, env }));
    await terminal.shows("Go ahead?");
    terminal.press("n\r");
    await terminal.shows("Next, start your agent");

    machine.write(copilot, "{}");
    chmodSync(copilot, 0o444);
    const { stdout } = await machine.connect(team.agent);
    expect(stdout).toContain("Gemini CLI is not held, as you chose.");
    expect(stdout).toMatch(/Warning: Copilot CLI is not held.*read-only/);
    expect([machine.read(gemini), existsSync(join(copilot, "../hooks"))]).toEqual([own, false]);

    expect((await machine.connect(team.agent, "--yes")).stdout).toContain("Gemini CLI is held here");
    await machine.cli(["disconnect"]);
    expect(machine.read(gemini)).toBe(own);
  },
);
