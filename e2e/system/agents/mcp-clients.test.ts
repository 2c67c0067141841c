// The real clients, using the MCP server that `connect` registered.
import { join } from "node:path";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { runCodex } from "../../support/codex";

const PLAN = "# Add a cart\n\nThen run the tests.";
const TOOL_TIMEOUT_SECONDS = 2;

/**
 * A model whose first call outlasts the client's tool timeout. It submits again, then waits in calls that fit.
 * The reviewer approves only after all that.
 */
function patientModel(desk, { owner, projectId }) {
  const heard = [];
  let sessions: unknown;
  async function next(result?: string) {
    if (result === undefined) return { tool: "submit_plan", input: { markdown: PLAN } };
    heard.push(result);
    if (heard.length === 1) return { tool: "submit_plan", input: { markdown: PLAN, waitSeconds: 0 } };
    const { state, id, digest } = JSON.parse(result.match(/\{"state".*?\}/)[0]);
    if (state !== "pending") return "Starting.";
    if (heard.length === 2) sessions = await owner.api.session.list.query({ projectId });
    if (heard.length === 3) await desk.decide({ id, digest }, "approved", { note: "Mind the tax." });
    return { tool: "wait_for_decision", input: { id, digest, waitSeconds: 0.1 } };
  }
  async function expectDelivered(branch: string, client?: string) {
    expect(heard).toEqual([
      expect.stringMatching(/timed? ?out/i),
      expect.stringContaining("pending"),
      expect.stringContaining("pending"),
      expect.stringContaining("Mind the tax."),
    ]);
    expect(await desk.list()).toMatchObject([{ state: "approved", delivered: true, target: { branch } }]);
    expect(sessions).toMatchObject([{ reviewId: (await desk.list())[0].id, target: { branch } }]);
    expect(sessions[0].client).toBe(client);
  }
  return { next, expectDelivered };
}

test("Codex waits longer than its tool timeout, and disconnect restores its settings", async ({
  machine,
  team,
  desk,
}) => {
  const configFile = join(machine.home, ".codex/config.toml");
  const original = '# Mine\r\napproval_policy = "never"\r\n';
  machine.write(configFile, original);
  await machine.connect(team.agent);
  const connected = machine.read(configFile);
  expect(connected).not.toContain(team.agent.token);

  const model = patientModel(desk, team);
  const config = { "mcp_servers.countersign.tool_timeout_sec": TOOL_TIMEOUT_SECONDS };
  expect(await runCodex({ cwd: machine.addWorktree("cart"), home: machine.home, config }, model.next)).toBe(
    "Starting.",
  );
  await model.expectDelivered("cart", "Codex");

  machine.write(configFile, connected);
  await machine.cli(["disconnect"]);
  expect(machine.read(configFile)).toBe(original);
});

test("Claude Code does the same, in a worktree that was added after connecting", async ({ machine, team, desk }) => {
  await machine.connect(team.agent);
  const model = patientModel(desk, team);
  const step = async ({ toolResults }) => {
    const move = await model.next(toolResults[0]?.text);
    return typeof move === "string" ? move : { ...move, tool: `mcp__countersign__${move.tool}` };
  };
  const env = { MCP_TOOL_TIMEOUT: `${TOOL_TIMEOUT_SECONDS * 1000}` };
  const claude = await machine.claude({
    cwd: machine.addWorktree("cart"),
    mode: "default",
    script: Array(5).fill(step),
    env,
  });
  expect((await claude.ask("Plan the work.")).result).toBe("Starting.");
  await model.expectDelivered("cart");
});
