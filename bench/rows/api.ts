// Procedures that take an input of any size, at a tenth of its limit and at the limit, in the large project.
import { agentFile } from "../../e2e/support/harness";
import { jsonText, taskAtGate } from "../../e2e/support/state";
import type { Row } from "../support/bench";
import { listOf, planOf, words } from "../support/inputs";
import { mediansOf, timed } from "../support/measure";
import { type Project, smallAndLarge } from "../support/projects";

const TEXT = planOf(words(4), 20_000).repeat(100);
const textOf = (bytes: number) => `${crypto.randomUUID()}\n\n${TEXT.slice(0, bytes - 38)}`;
const submit = ({ agent }: Project, bytes: number, taskId?: string) =>
  agent.plan.submit.mutate({ markdown: textOf(bytes), taskId });

function propose({ agent }: Project, count: number) {
  const title = crypto.randomUUID().slice(0, 8);
  const fileAt = (index: number) => ({
    path: `.claude/agents/${title}-${index}.md`,
    content: agentFile(`${title}-${index}`, textOf(2_000)),
  });
  return agent.changeSet.propose.mutate({ title, files: listOf(count, fileAt) });
}

/** The limit, and a function that prepares a call of that size. */
const CALLS: Record<string, [number, (project: Project, size: number) => Promise<() => Promise<unknown>>]> = {
  "Submit a plan of # bytes": [2_000_000, async (project, size) => () => submit(project, size)],
  "Render a plan of # bytes": [
    2_000_000,
    async (project, size) => {
      const { id } = await submit(project, size);
      return () => project.person.review.version.query({ id, number: 1 });
    },
  ],
  "Compare two versions of # bytes": [
    2_000_000,
    async (project, size) => {
      const { id } = await submit(project, size, (await submit(project, size)).taskId);
      return () => project.person.review.diff.query({ id, from: 1, to: 2 });
    },
  ],
  "Comment with # bytes": [
    64_000,
    async ({ person, review }, size) =>
      () =>
        person.comment.add.mutate({ reviewId: review.id, body: textOf(size) }),
  ],
  "Draft an issue of # bytes": [
    60_000,
    async ({ agent }, size) =>
      () =>
        agent.issue.draft.mutate({ title: "A fault", problem: textOf(size), repository: "example/tool" }),
  ],
  "Import a task with # issues": [
    10_000,
    async ({ agent }, size) => {
      const issues = listOf(size, (index) => ({
        id: `issue:${index}`,
        status: "resolved",
        summary: textOf(80),
        refs: [],
      }));
      const text = jsonText({ ...taskAtGate(), issues });
      return () => agent.task.import.mutate({ text });
    },
  ],
  "Check # files against 20 rules": [
    20_000,
    async ({ agent }, size) => {
      const files = listOf(size, (index) => ({ path: `src/part${index}/a.ts`, change: "added" as const }));
      return () =>
        agent.check.run.mutate({ branch: "work", base: "main", commit: "a".repeat(40), files, accounts: [] });
    },
  ],
  "Propose a change set of # files": [500, async (project, size) => () => propose(project, size)],
  "Apply a change set of # files": [
    500,
    async (project, size) => {
      const { id, digest } = await propose(project, size);
      await project.person.review.decide.mutate({ id, digest, decision: "approved" });
      return async () => {
        const { state } = await project.person.changeSet.apply.mutate({ id, digest });
        if (state !== "applied") throw new Error(`The change set is ${state}.`);
      };
    },
  ],
};

export default (async (bench) => {
  const [, project] = await bench.shared(smallAndLarge);
  const rules = listOf(20, (index) => ({ when: { paths: [`src/area${index}`, `*.kind${index}`] } }));
  await project.person.project.setPolicy.mutate({ projectId: project.projectId, rules });
  for (const [name, [limit, prepare]] of Object.entries(CALLS)) {
    const sizes = [limit / 10, limit];
    const sample = async (size: number) => timed(await prepare(project, size));
    bench.report({
      name: name.replace("#", sizes.map((size) => size.toLocaleString("en")).join(" and ")),
      ...(await mediansOf(sizes, sample, { samples: 1, warmUps: 0 })),
    });
  }
}) satisfies Row;
