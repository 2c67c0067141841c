import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "./eventually";
import { studioOf } from "./harness";
import type { Machine } from "./machine";
import type { Team } from "./team";

/** Change sets as an agent and a reviewer meet them: proposed by the CLI, approved and applied by API. */
export function changesOn(machine: Machine, team: Team) {
  let drafts = 0;
  function run(title: string, files: Record<string, string>, args: string[] = [], cwd?: string) {
    const pairs = Object.entries(files).map(([path, content]) => {
      const file = join(machine.folder, `draft-${drafts++}`);
      writeFileSync(file, content);
      return `${path}=${file}`;
    });
    const options = { env: team.agent.env, ...(cwd && { cwd }) };
    return machine.cli(["changes", "propose", "--json", "--title", title, ...pairs, ...args], options);
  }
  async function propose(...given: Parameters<typeof run>) {
    const { code, stdout, stderr } = await run(...given);
    if (code !== 0) throw new Error(stderr);
    return JSON.parse(stdout) as { id: string; digest: string; risk: string; version: number };
  }
  const { api } = team.owner;
  type Named = { id: string; digest: string };
  const approve = ({ id, digest }: Named) => api.review.decide.mutate({ id, digest, decision: "approved" });
  const apply = ({ id, digest }: Named, person = team.owner) => person.api.changeSet.apply.mutate({ id, digest });
  async function approveAndApply(review: Named) {
    await approve(review);
    return apply(review);
  }

  /** Connects the checkout, and gives its scan once it is there. */
  async function connect() {
    await machine.connect(team.agent);
    return eventually(() => studioOf(team).scanOf(machine.repository));
  }
  async function killConnector() {
    machine.cutConnector();
    await eventually(async () => !(await studioOf(team).checkouts())[0].online);
  }
  const startConnector = () => machine.startCli("connector");
  const applied = ({ id }: Named) =>
    eventually(async () => {
      const { application } = await api.review.get.query({ id });
      return application?.state === "applied" && application;
    });
  return { run, propose, approve, apply, approveAndApply, connect, killConnector, startConnector, applied };
}
