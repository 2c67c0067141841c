// Work on a whole project, at 1,000 and 10,000 tasks. It ends their servers, so it is the last row.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Row } from "../support/bench";
import { medianTimes, timed } from "../support/measure";
import { type Project, smallAndLarge } from "../support/projects";

const fileOf = ({ machine }: Project) => join(machine.folder, "bench.backup");

async function operate({ server }: Project, ...command: string[]) {
  const { code, stderr } = await server.operate(...command);
  if (code !== 0) throw new Error(stderr);
}

async function download({ server, team, projectId }: Project, path: string) {
  const { ok, body } = await fetch(`${server.url}${path}?projectId=${projectId}`, { headers: team.owner.headers });
  if (!ok) throw new Error(`${path} was refused.`);
  await body.pipeTo(new WritableStream());
}

export default (async (bench) => {
  const projects = await bench.shared(smallAndLarge);
  const once = async (name: string, work: () => Promise<unknown>) =>
    bench.report({ name: `${name}, 1,000 tasks`, value: await timed(work) });
  await once("Export the audit log as CSV", () => download(projects[0], "/api/audit/export.csv"));
  await once("Export the reviews as JSON", () => download(projects[0], "/api/export/reviews.json"));

  const longestWaits = [];
  async function backUp(project: Project) {
    let [isDone, longest] = [false, 0];
    const backup = operate(project, "backup", fileOf(project)).finally(() => (isDone = true));
    for (; !isDone; await sleep(50)) longest = Math.max(longest, await timed(() => project.person.account.me.query()));
    longestWaits.push(longest);
    await backup;
  }
  bench.report({
    name: "Back up, the whole process",
    ...(await medianTimes(projects, backUp, { samples: 1, warmUps: 0 })),
  });
  const [small, value] = longestWaits;
  bench.report({ name: "… the longest that a request waits meanwhile", small, value });

  for (const { server } of projects) await server.kill("SIGTERM");
  await once("Restore and verify, the whole process", () =>
    operate(projects[0], "restore", fileOf(projects[0]), "--force"),
  );
}) satisfies Row;
