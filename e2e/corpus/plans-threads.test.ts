import { expect, test } from "vitest";
import { filesOf } from "../support/corpus";
import { scoreRevision } from "../support/revisions";

const [first = 1, last = 10] = process.env.THREAD_SEEDS?.split("-").map(Number) ?? [];
const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index);

test("as real plans are revised, no thread jumps and at most 1% are wrongly outdated", { timeout: 600_000 }, () => {
  const scores = filesOf("plans/plans.json").flatMap(([, source]) => seeds.map((seed) => scoreRevision(source, seed)));
  const total = (key) => scores.reduce((sum, score) => sum + score[key], 0);
  const jumped = scores.flatMap((score) => score.jumped);
  const outdated = scores.flatMap((score) => score.wronglyOutdated).length;
  console.log({ onRemovedLines: total("removed"), onIntactLines: total("intact"), jumped: jumped.length, outdated });

  expect(total("removed")).toBeGreaterThan(100 * seeds.length);
  expect(jumped).toEqual([]);
  expect(outdated / total("intact")).toBeLessThanOrEqual(0.01);
});
