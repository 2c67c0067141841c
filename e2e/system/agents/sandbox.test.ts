// The sandboxes are simulated by their variables, and by an address at which nothing listens.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { mcpOverStdio } from "../../support/mcp";
import { startProxy } from "../../support/proxy";
import { freePort } from "../../support/server";

test("a command in a sandbox uses its proxy, or else names the tools, which run no command", async ({
  server,
  team,
  desk,
  machine,
}) => {
  const host = `127.0.0.1:${await freePort()}`;
  const cutOff = { ...team.agent.env, COUNTERSIGN_URL: host };
  const claudeWith = async (routes: Record<string, number>) => ({
    ...cutOff,
    SANDBOX_RUNTIME: "1",
    HTTP_PROXY: (await startProxy(routes)).url,
    NO_PROXY: "127.0.0.1",
  });
  const codex = { ...cutOff, CODEX_SANDBOX_NETWORK_DISABLED: "1" };
  const input = "# Cart\n\n## Acceptance\n\n```sh\ntouch ../ran\n```\n";
  const env = await claudeWith({ [host]: Number(new URL(server.url).port) });
  const review = JSON.parse((await machine.cli(["plan", "submit", "-", "--json"], { input, env })).stdout);
  await desk.decide(review, "approved");
  await desk.acknowledge(review);

  const [inCodex, inClaude, outside] = await Promise.all([
    machine.cli(["plan", "wait", review.id], { env: codex }),
    machine.cli(["task", "assure"], { env: await claudeWith({}) }),
    machine.cli(["task", "assure"], { env: { ...cutOff, CLAUDECODE: "1" } }),
  ]);
  expect(inCodex).toMatchObject({ code: 2, stderr: expect.stringMatching(/wait_for_decision.*network_access/) });
  expect(inClaude.stderr).toMatch(new RegExp(`assure_task.*"${host}" to sandbox.network.allowedDomains`));
  expect(outside.stderr).toMatch(/cannot be reached \(ECONNREFUSED\)\.\n$/);

  const { say } = await mcpOverStdio(machine.repository, { HOME: machine.home, ...team.agent.env });
  const ran = join(machine.folder, "ran");
  expect(await say("assure_task")).toContain(`countersign task assure ${review.taskId} --offline`);
  expect(existsSync(ran)).toBe(false);
  const offline = await machine.cli(["task", "assure", review.taskId, "--offline", "--json"], { env: codex });
  expect([offline.code, existsSync(ran)]).toEqual([1, true]);
  const { receipt } = JSON.parse(offline.stdout);
  expect(await say("assure_task", { receipt: receipt.replace(":0/", ":1/") })).toContain("not a receipt");
  expect(await say("assure_task", { receipt })).toMatch(/passed {2}touch.*\n\w+ {2}done/);
  expect(await say("assure_task", { receipt })).toContain("No acceptance commands have been fetched");
});
