import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { testOnSharedServer as test } from "../../support/agent-fixtures";

test("plans overlap while both will change a file of one repository", async ({ team: { agent, owner }, desk }) => {
  function submit(title: string, text: string, root = "a", taskId?: string) {
    const identity = { root: root.repeat(40), remote: null };
    const target = { machine: "laptop", repository: "shop", worktree: `/src/${title}`, branch: title, identity };
    return agent.api.plan.submit.mutate({ markdown: `# ${title}\n\n${text}`, target, taskId, sessionId: randomUUID() });
  }
  const overlapsOf = ({ id }) => owner.api.plan.overlaps.query({ id });
  const limits = await submit("Limits", "Edit `src/api.ts`, `src/db.ts` and `src/`.");
  await submit(
    "Reader",
    "Edit `src/other.ts` and `src/`. Do not touch `src/db.ts`.\n\n## References\n\n- `src/api.ts`",
  );
  await submit("Elsewhere", "Edit `src/api.ts`.", "b");
  expect(await overlapsOf(limits)).toEqual([]);

  const cache = await submit("Cache", "Edit `/src/Cache/src/api.ts` and `src/cache.ts`.");
  expect(await overlapsOf(limits)).toEqual([
    { id: cache.id, title: "Cache", isExecuting: false, files: ["src/api.ts"], total: 1 },
  ]);
  await desk.decide(limits, "approved");
  await desk.acknowledge(limits);
  expect(await overlapsOf(cache)).toMatchObject([{ id: limits.id, isExecuting: true }]);

  // A task's next plan takes the place of its last.
  const next = await submit("Limits", "Edit `src/api.ts` and `src/cache.ts`.", "a", limits.taskId);
  expect(await overlapsOf(next)).toMatchObject([{ id: cache.id, total: 2 }]);
  expect(await overlapsOf(cache)).toMatchObject([{ id: next.id }]);
  expect(await overlapsOf(limits)).toEqual([]);

  await desk.decide(next, "approved");
  await owner.api.task.archive.mutate({ id: next.taskId });
  expect([await overlapsOf(cache), await overlapsOf(next)]).toEqual([[], []]);
});
