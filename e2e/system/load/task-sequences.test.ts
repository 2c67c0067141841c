import fc from "fast-check";
import { expect } from "vitest";
import { checkState } from "@/lib/state-files/devflow/check";
import { test } from "../../support/agent-fixtures";
import { actSequences, exportsAlong } from "../../support/tasks";

test("any sequence of commands exports a consistent state that imports again, and replay equals the tables", async ({
  server,
  team,
}) => {
  const property = fc.asyncProperty(actSequences, async (acts) => {
    let last: unknown;
    for await (last of exportsAlong(team, acts)) expect(checkState(last)).toEqual([]);
    const { id } = await team.agent.api.task.import.mutate({ text: JSON.stringify(last) });
    expect(await team.owner.api.task.export.query({ id })).toStrictEqual(last);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
  expect(server.output).not.toContain("could not");
  expect(JSON.parse((await server.operate("verify", "--json")).stdout)).toMatchObject({ ok: true });
});
