import { changesOn } from "../../e2e/support/changes";
import { createTeam } from "../../e2e/support/team";
import type { Bench } from "./bench";
import { machineWith } from "./harness";
import { seedHistory } from "./seed-history";

async function projectWith(bench: Bench, tasks: number, files: number) {
  const { server, team } = await bench.startTeam();
  // Lists across projects are other queries than a single project's.
  await createTeam(server, { name: "Warehouse", owner: team.owner });
  await seedHistory(server, team, tasks);
  const machine = machineWith(bench, files);
  const { id: worktreeId } = await changesOn(machine, team).connect();
  const { projectId, owner, agent } = team;
  const [review] = (await owner.api.review.list.query({ projectId, state: "approved" })).items;
  return { server, team, machine, worktreeId, projectId, review, person: owner.api, agent: agent.api };
}

/** For `bench.shared`: two servers with a connected checkout each. The second has ten times everything. */
export const smallAndLarge = async (bench: Bench) => [
  await projectWith(bench, 1_000, 200),
  await projectWith(bench, 10_000, 2_000),
];

export type Project = Awaited<ReturnType<typeof projectWith>>;
