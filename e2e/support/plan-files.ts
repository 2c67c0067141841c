import { eventually } from "./eventually";
import type { Machine } from "./machine";
import type { Team } from "./team";

/** Connects a machine that shares its code, and waits until its connector can answer. */
export async function connectSharing(machine: Machine, { agent, owner, projectId }: Team) {
  await machine.connect(agent, "--yes");
  await eventually(async () =>
    (await owner.api.checkout.list.query({ projectId })).some(({ online, worktrees }) => online && worktrees.length),
  );
}

/** Submits a plan with `plan submit`, and gives its receipt. */
export async function submitFrom(machine: Machine, input: string, { cwd = machine.repository, args = [] } = {}) {
  const { stdout, stderr, code } = await machine.cli(["plan", "submit", "-", "--json", ...args], { input, cwd });
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** Source code of this many lines, each of which names its own number. */
export const numberedCode = (count: number) =>
  Array.from({ length: count }, (_, at) => `export const line${at + 1} = "number ${at + 1}";\n`).join("");
