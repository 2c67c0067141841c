import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { mcpOverHttp, mcpOverStdio } from "../../support/mcp";

test("the API words a fault for people, and names the input for scripts", async ({ team }) => {
  const rules = [{ when: { risk: "high" }, approvals: 0 }];
  await expect(team.owner.api.project.setPolicy.mutate({ projectId: team.projectId, rules })).rejects.toMatchObject({
    message: "The number of approvals in item 1 of the rules must be at least 1.",
    data: { code: "BAD_REQUEST", field: "rules[0].approvals" },
  });
});

test("the CLI and MCP do too", async ({ server, team, machine }) => {
  const { code, stderr } = await machine.cli(["task", "create", "x".repeat(300)], { env: team.agent.env });
  expect([code, stderr]).toEqual([2, "countersign: The title must have at most 200 characters.\n"]);

  for (const { client } of [
    await mcpOverHttp(server, team.agent),
    await mcpOverStdio(machine.folder, team.agent.env),
  ]) {
    expect(await client.callTool({ name: "submit_plan", arguments: {} })).toEqual({
      isError: true,
      content: [{ type: "text", text: "The markdown is missing. (Argument: markdown)" }],
    });
  }
});
