// Usage: npm run chaos -- [FAULTS] [SEED]. A team works while its servers, database, connector and connections fail.
// The seed fixes the faults and their pauses; how they fall among the work is up to the machine.
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { checksOf } from "./checks";
import { faultsOf } from "./faults";
import { startWork } from "./work";
import { buildWorld } from "./world";

const [count = 200, seed = 1] = process.argv.slice(2).map(Number);
const world = await buildWorld();
try {
  const faults = faultsOf(world);
  const names = Object.keys(faults);
  const draws = fc.sample(
    fc.noBias(fc.record({ name: fc.constantFrom(...names), pauseMs: fc.nat(500), server: fc.nat(1) })),
    { numRuns: count, seed },
  );
  const work = startWork(world);
  for (const [index, { name, pauseMs, server }] of draws.entries()) {
    await sleep(pauseMs);
    // Every kind comes at least once, however short the run.
    await faults[names[index] ?? name](world.cluster.servers[server]);
  }
  const ledger = await work.finish();
  const counts = Object.entries(ledger).map(([what, entries]) => `${entries.length} ${what}`);
  console.log(`After ${count} faults (seed ${seed}), acknowledged: ${counts.join(", ")}.`);

  for (const [claim, check] of Object.entries(checksOf(world, ledger))) {
    const failure = await check().catch((error) => error);
    console.log(failure ? `FAILED: ${claim}\n${failure.message}` : `ok: ${claim}`);
    if (failure) process.exitCode = 1;
  }
} finally {
  await world.stop();
}
process.exit();
