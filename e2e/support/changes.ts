import { writeFileSync } from "node:fs";
import { join } from "node:path";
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
  return { run, propose };
}
