// A change set: from the confirmation until its commit is shown, and opening a large diff.
import { changesOn } from "../../e2e/support/changes";
import { agentFile, commitAll } from "../../e2e/support/harness";
import { createMachine } from "../../e2e/support/machine";
import type { Row } from "../support/bench";
import { words } from "../support/inputs";
import { medianOf, timeLoad, untilPainted } from "../support/measure";

const LARGE = ".claude/rules/large.md";

export default (async (bench) => {
  const machine = createMachine();
  bench.afterwards(machine.remove);
  const lines = Array.from({ length: 5_000 }, () => `- ${words(10)}\n`);
  machine.write(LARGE, lines.join(""));
  for (let index = 0; index < 40; index++)
    machine.write(`.claude/agents/a${index}.md`, agentFile(`a${index}`, words(900)));
  for (let index = 0; index < 2_000; index++) machine.write(`src/${index % 50}/${index}.ts`, `// ${index}\n`);
  commitAll(machine, "Add the harness");
  const { server, team } = await bench.startTeam();
  await changesOn(machine, team).connect();
  const propose = (title: string, path: string, content: string) =>
    team.agent.api.changeSet.propose.mutate({ title, files: [{ path, content }] });
  const page = await bench.newPage(server.url, team.owner);

  async function confirm(index: number) {
    const { id } = await propose(`Change ${index}`, ".claude/agents/a0.md", agentFile("a0", `Rule ${index}.`));
    await page.goto(`/reviews/${id}`);
    await page.getByText("Approving also commits").waitFor();
    await page.waitForLoadState("networkidle");
    const approve = await page.getByRole("button", { name: "Approve", exact: true }).elementHandle();
    return untilPainted(page, "Committed to main", () => approve.evaluate((button: HTMLElement) => button.click()));
  }
  bench.report({
    name: "Change set: Approve until committed and shown",
    value: await medianOf(confirm, { samples: 5, warmUps: 1 }),
    atMost: 300,
    note: "approving and applying, in a repository of 2,000 files",
  });

  // Every other line is reworded, so nothing folds away. Each sample is a diff that the server has not made yet.
  const reader = await bench.newPage(server.url, team.owner);
  async function openLarge(index: number) {
    const reworded = lines.map((line, at) => (at % 2 ? line : line.replace("- ", `- Now ${index} `)));
    const { id } = await propose(`Reword ${index}`, LARGE, reworded.join(""));
    return timeLoad(reader, `/reviews/${id}`, { selector: ".diff-line", text: "" });
  }
  bench.report({
    name: "Change set: open a 5,000-line diff",
    value: await medianOf(openLarge, { samples: 5, warmUps: 1 }),
    atMost: 500,
    note: "from the link; 2,500 lines removed, 2,500 added and 2,500 between them",
  });
}) satisfies Row;
