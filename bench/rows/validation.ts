// What validation adds to a proposal, and what `check` takes on a large branch.
import { findCredentials } from "../../src/lib/credentials/scan";
import { DEFAULT_POLICY } from "../../src/lib/project/policy";
import { assess } from "../../src/lib/review/assess";
import { plan } from "../../src/lib/review/kinds/plan";
import type { Row } from "../support/bench";
import { planOf, words } from "../support/inputs";
import { medianTime } from "../support/measure";

const FEW = { samples: 3, warmUps: 1 };

export default (async (bench) => {
  const sizes = { "5 kB": 5_000, "200 kB": 200_000, "2 MB": 2_000_000 };
  for (const [size, bytes] of Object.entries(sizes)) {
    const markdown = planOf(words(4), bytes);
    const run = () => assess(plan, markdown, { policy: DEFAULT_POLICY, taskRisk: "low" });
    bench.report({ name: `Validate a plan of ${size}`, value: await medianTime(run, bytes > 1e6 ? FEW : {}) });
  }
  const report = planOf(words(4), 64_000);
  bench.report({ name: "Find credentials in 64 kB", value: await medianTime(() => findCredentials(report)) });

  const { team } = await bench.startTeam();
  const { api } = team.agent;
  const rules = Array.from({ length: 20 }, (_, index) => ({ when: { paths: [`src/area${index}`, `*.kind${index}`] } }));
  await team.owner.api.project.setPolicy.mutate({ projectId: team.projectId, rules });
  const markdown = planOf(words(4), 5_000);
  const submit = (index: number) => api.plan.submit.mutate({ markdown: `${markdown}\n${index}` });
  bench.report({ name: "Submit a plan of 5 kB, under 20 rules", value: await medianTime(submit) });
  for (const count of [200, 20_000]) {
    const files = Array.from({ length: count }, (_, index) => ({
      path: `src/part${index}/a.ts`,
      change: "added" as const,
    }));
    const run = () =>
      api.check.run.mutate({ branch: "work", base: "main", commit: "a".repeat(40), files, accounts: [] });
    bench.report({
      name: `Check ${count.toLocaleString("en")} files against 20 rules`,
      value: await medianTime(run, FEW),
    });
  }
}) satisfies Row;
