// Backing up a running server, and restoring, at two sizes. The embedded database serves nothing else meanwhile.
import { join } from "node:path";
import type { Row } from "../support/bench";
import { timed } from "../support/measure";
import { seedTasks } from "../support/seed-tasks";

export default (async (bench) => {
  for (const count of [2_000, 20_000]) {
    const { server, team } = await bench.startTeam();
    await seedTasks(server, team, count);
    const file = join(bench.folder(), "bench.backup");
    async function time(name: string, ...command: string[]) {
      const value = await timed(async () => {
        const { code, stderr } = await server.operate(...command);
        if (code !== 0) throw new Error(stderr);
      });
      bench.report({ name: `${name}, ${count.toLocaleString("en")} tasks, whole process`, value });
    }
    await time("Backup", "backup", file);
    await server.kill("SIGTERM");
    await time("Restore and verify", "restore", file, "--force");
  }
}) satisfies Row;
