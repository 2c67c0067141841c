// Opening a file that a plan names. Each sample is a file that nobody has opened yet.
import { commitAll } from "../../e2e/support/harness";
import { createMachine } from "../../e2e/support/machine";
import { connectSharing, numberedCode, submitFrom } from "../../e2e/support/plan-files";
import type { Row } from "../support/bench";
import { medianOf, watchClicks, watchFor } from "../support/measure";

const FILES = 12;

export default (async (bench) => {
  const { server, team } = await bench.startTeam();
  const machine = createMachine();
  bench.afterwards(machine.remove);
  const paths = Array.from({ length: FILES }, (_, index) => `src/module-${index}.ts`);
  for (const path of paths) machine.write(path, numberedCode(500));
  for (let index = 0; index < 2_000; index++) machine.write(`lib/${index % 40}/other-${index}.ts`, `// ${index}\n`);
  commitAll(machine, "Add the code");
  await connectSharing(machine, team);
  const steps = paths.map((path) => `- Edit \`${path}:250\`.\n`).join("");
  const { id } = await submitFrom(machine, `# Tidy up\n\n${steps}`);

  const page = await bench.newPage(server.url, team.owner);
  const clickedAt = await watchClicks(page);
  await page.goto(`/reviews/${id}`);
  await page.locator('a[data-state="file"]').first().waitFor();
  async function open(index: number) {
    const paintedAt = await watchFor(page, "line250");
    await page.getByRole("link", { name: `${paths[index]}:250` }).click();
    const took = (await paintedAt()) - (await clickedAt());
    await page.getByRole("button", { name: "Back to the plan" }).click();
    return took;
  }
  bench.report({
    name: "A file named in a plan opens",
    value: await medianOf(open, { samples: FILES - 1, warmUps: 1, restMs: 100 }),
    atMost: 200,
    note: "500 lines, in a repository of 2,000 files",
  });
}) satisfies Row;
