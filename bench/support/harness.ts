import { agentFile, commitAll } from "../../e2e/support/harness";
import { createMachine } from "../../e2e/support/machine";
import type { Bench } from "./bench";
import { planOf, words } from "./inputs";

export const SAVED = ".claude/agents/a-first.md";
/** A third each, at the median sizes of public harnesses. */
const KINDS = [
  { bytes: 7_000, path: (name: string) => `.claude/agents/${name}.md` },
  { bytes: 7_000, path: (name: string) => `.claude/skills/${name}/SKILL.md` },
  { bytes: 2_500, path: (name: string) => `.claude/commands/${name}.md` },
];

export function machineWith(bench: Bench, files: number) {
  const machine = createMachine();
  bench.afterwards(machine.remove);
  const bodies = KINDS.map(({ bytes }) => Array.from({ length: 20 }, () => planOf(words(3), bytes)));
  machine.write("CLAUDE.md", planOf("Shop", 4_000));
  machine.write(SAVED, agentFile("a-first"));
  for (let index = 2; index < files; index++) {
    const body = `${bodies[index % 3][index % 20]}\n${words(5)}`;
    machine.write(KINDS[index % 3].path(`item-${index}`), agentFile(`item-${index}`, body, "model: sonnet\n"));
  }
  commitAll(machine, "Add the harness");
  return machine;
}
