import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";
import { planCall } from "../../support/machine";
import { factsIn, mcpOverStdio } from "../../support/mcp";
import { forward, startSite } from "../../support/proxy";

const ANSWERS: [number, string][] = [
  [404, "404 page not found"],
  [200, "<h1>Back soon</h1>"],
  [401, '{"error":{"code":401,"message":"No route"}}'],
];

test("pairing and every wait outlast what a proxy answers during a restart", async ({
  server,
  team,
  desk,
  machine,
}) => {
  const due = { "pairing.claim": [], "review.wait": [] };
  const port = await startSite((request, response) => {
    const [status, body] = due[request.url.split("/").at(-1)]?.shift() ?? [];
    if (status) response.writeHead(status).end(body);
    else forward(request, response, Number(new URL(server.url).port));
  });

  const connecting = machine.startCli("connect", `localhost:${port}`);
  const code = new URL(await connecting.said(/http\S+/)).searchParams.get("code");
  due["pairing.claim"].push(ANSWERS[0]);
  await expect.poll(() => due["pairing.claim"]).toEqual([]);
  await team.owner.api.pairing.confirm.mutate({ projectId: team.projectId, code, name: "Paired" });
  expect((await connecting.done).code).toBe(0);

  async function approved<Result>(title: string, wait: (markdown: string) => Promise<Result>) {
    due["review.wait"].push(...ANSWERS);
    const [result] = await Promise.all([
      wait(`# ${title}`),
      desk.waiting(title).then((review) => desk.decide(review, "approved")),
    ]);
    return result;
  }
  const byCli = await approved("CLI", (input) => machine.cli(["plan", "submit", "-", "--wait"], { input }));
  expect(byCli).toMatchObject({ code: 0, stderr: expect.stringContaining("Still waiting") });

  const { say } = await mcpOverStdio(machine.repository, { HOME: machine.home });
  expect(factsIn(await approved("MCP", (markdown) => say("submit_plan", { markdown }))).state).toBe("approved");

  const byHook = await approved("Hook", (plan) => machine.session().fire("PermissionRequest", planCall(plan)).reply);
  expect(byHook.hookSpecificOutput.decision.behavior).toBe("allow");
});
