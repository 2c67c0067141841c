// Scanning a harness, searching it, and following a saved file into a browser, at 200 and 2,000 files.
import { agentFile } from "../../e2e/support/harness";
import type { Row } from "../support/bench";
import { SAVED } from "../support/harness";
import { medianOf, medianTimes, untilPainted } from "../support/measure";
import { type Project, smallAndLarge } from "../support/projects";

const FEW = { samples: 3, warmUps: 0 };

export default (async (bench) => {
  const projects = await bench.shared(smallAndLarge);
  const scan = ({ machine }: Project) => machine.cli(["harness", "status", "--json"]);
  bench.report({ name: "Full scan, the whole process", ...(await medianTimes(projects, scan, FEW)), atMost: 1_500 });
  const search = ({ person, worktreeId }: Project) =>
    person.harness.search.query({ worktreeId, query: "absent words" });
  bench.report({ name: "Search for words that no file has", ...(await medianTimes(projects, search, FEW)) });

  async function painted({ server, team, machine, projectId }: Project) {
    const page = await bench.newPage(server.url, team.owner);
    await page.goto(`/projects/${projectId}/harness/file?path=${SAVED}`);
    await page.getByText("Review the change.").waitFor();
    const save = (index: number) =>
      untilPainted(page, `Saved ${index}.`, () => machine.write(SAVED, agentFile("a-first", `Saved ${index}.`)));
    return medianOf(save, { samples: 5, warmUps: 1, restMs: 400 });
  }
  const [small, value] = [await painted(projects[0]), await painted(projects[1])];
  bench.report({ name: "A saved file is painted", small, value, atMost: 200 });
}) satisfies Row;
