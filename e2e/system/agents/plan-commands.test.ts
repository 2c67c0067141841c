import { once } from "node:events";
import { createServer } from "node:http";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";

test("plan submit and plan wait give a script the same answers", async ({ team, desk, machine }) => {
  await machine.connect(team.agent);
  machine.write("plan.md", "\uFEFF# From a file\r\n\r\nFirst.\r\n");
  const first = machine.startCli("plan", "submit", "plan.md", "--wait", "--json");
  const review = await desk.waiting("From a file");
  expect((await machine.cli(["status"])).stdout).toMatch(
    new RegExp(`Yours.*\n  Plan: From a file \\(main\\)\n.*/reviews/${review.id}`),
  );
  await desk.decide(review, "change_requested", { note: "Say more." });
  const { stdout, code } = await first.done;
  const { id, taskId, digest } = review;
  expect(JSON.parse(stdout)).toMatchObject({
    id,
    taskId,
    digest,
    state: "change_requested",
    feedback: expect.stringContaining("Say more."),
  });
  expect(code).toBe(1);

  const second = await machine.cli(["plan", "submit", "-", "--task", taskId, "--json"], {
    input: "# From a file\n\nMore.",
  });
  expect(JSON.parse(second.stdout)).toMatchObject({ id, state: "pending", version: 2 });
  await team.owner.api.review.edit.mutate({ id, digest: JSON.parse(second.stdout).digest, markdown: "# Edited" });
  await desk.decide(await desk.get(id), "approved");
  expect(await machine.cli(["plan", "wait", id])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/# Edited\n$/),
  });
  expect((await desk.get(id)).delivered).toBe(true);

  const expired = await machine.cli(["plan", "submit", "plan.md", "--timeout", "50ms", "--json"]);
  expect([expired.code, JSON.parse(expired.stdout).withdrawal]).toEqual([1, "expired"]);

  const interrupted = machine.startCli("plan", "submit", "README.md", "--wait");
  const abandoned = await desk.waiting("Shop");
  interrupted.child.kill("SIGINT");
  expect((await interrupted.done).code).toBe(2);
  expect((await desk.get(abandoned.id)).withdrawal.reason).toBe("interrupted");
});

test("plan submit names the cause of each failure", async ({ team, machine }) => {
  const proxy = createServer((_, response) => response.end("<h1>Sign in</h1>")).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const behindProxy = { ...team.agent.env, COUNTERSIGN_URL: `127.0.0.1:${proxy.address().port}` };
  const failures: [string[], object, string][] = [
    [["README.md"], {}, "Not connected"],
    [["README.md"], behindProxy, "did not answer as Countersign does"],
    [["missing.md"], team.agent.env, "no such file"],
    [["-"], team.agent.env, "The plan is empty"],
    [["README.md", "--wait", "--timeout", "10"], team.agent.env, "a number and a unit"],
  ];
  const results = await Promise.all(failures.map(([args, env]) => machine.cli(["plan", "submit", ...args], { env })));
  proxy.close();
  expect(results).toEqual(
    failures.map(([, , cause]) => ({ code: 2, stdout: "", stderr: expect.stringContaining(cause) })),
  );
});
