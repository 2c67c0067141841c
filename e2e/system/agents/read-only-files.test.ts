import { chmodSync, lstatSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../../support/agent-fixtures";

test("a read-only Codex configuration is left alone, with what to do by hand", async ({ team, machine }) => {
  const [stored, link] = [join(machine.folder, "store", "config.toml"), join(machine.home, ".codex", "config.toml")];
  function store(text: string) {
    machine.write(stored, text);
    chmodSync(stored, 0o444);
  }
  store('model = "mine"\n');
  mkdirSync(join(machine.home, ".codex"));
  symlinkSync(stored, link);

  const { stdout, stderr } = await machine.connect(team.agent);
  expect(stdout + stderr).toContain(`Warning: ${link} links to ${stored}, which is read-only`);
  expect(machine.read(link)).toBe('model = "mine"\n');
  const { checks } = JSON.parse((await machine.cli(["doctor", "--json"])).stdout);
  const { status, remedy } = checks.find(({ name }) => name === "mcp");
  expect(status).toBe("warning");
  expect(remedy).not.toContain("countersign connect");
  const table = remedy.slice(remedy.indexOf("[mcp_servers"));
  expect(stdout + stderr).toContain(table.trim());

  chmodSync(stored, 0o644);
  store(`${table}\n[other]\nkey = 1\n`);
  const again = await machine.connect(team.agent);
  expect(again.stdout + again.stderr).not.toContain("read-only");
  const left = await machine.cli(["disconnect"]);
  expect(left.code).toBe(0);
  expect(left.stdout + left.stderr).toContain("Remove [mcp_servers.countersign]");
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
});
