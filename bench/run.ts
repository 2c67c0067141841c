// Usage: npm run bench -- [--on embedded|postgres] [ROW...]. With no argument: every row, on both databases.
// Postgres is TEST_DATABASE_URL, or else a throwaway one. Set BENCH_SEED to repeat a run's inputs.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import makeEmptyDatabase from "../e2e/support/empty-database";
import { startPostgres } from "../scripts/postgres.mjs";
import { createBench, type Row } from "./support/bench";
import { SEED } from "./support/inputs";
import { timed } from "./support/measure";
import { createTable } from "./support/table";

/** Each is a file in rows/. `start` rests while `tasks` seeds, and the rows from `history` on share two projects. */
const ROWS = [
  ...[
    "start",
    "tasks",
    "live",
    "board",
    "phone",
    "hook",
    "agents",
    "sessions",
    "repositories",
    "load",
    "notifications",
    "changes",
    "diffs",
    "plan-files",
    "engineer",
  ],
  ...["privacy", "state", "history", "pages", "cli", "mcp", "harness", "api", "backup"],
];
const DATABASES = ["embedded", "postgres"];

const { values, positionals } = parseArgs({ options: { on: { type: "string" } }, allowPositionals: true });
if (!positionals.every((name) => ROWS.includes(name))) throw new Error(`The rows are: ${ROWS.join(", ")}.`);
const rows = ROWS.filter((name) => positionals.length === 0 || positionals.includes(name));
const databases = DATABASES.filter((name) => name === (values.on ?? name));
if (databases.length === 0) throw new Error(`The databases are: ${DATABASES.join(", ")}.`);

const table = createTable(rows, databases);

function failed(name: string, error: unknown) {
  console.error(`${name} failed:`, error);
  process.exitCode = 1;
}

async function runOn(database: string) {
  const shared = createBench();
  const ending = [];
  for (const name of rows) {
    const { default: row, needsNoDatabase }: { default: Row; needsNoDatabase?: true } = await import(
      `./rows/${name}.ts`
    );
    if (needsNoDatabase && database !== databases[0]) continue;
    const bench = createBench((figure) => console.error(table.add(name, database, figure)), shared);
    const time = await timed(async () => {
      const { resting } = (await row(bench).catch((error) => failed(name, error))) || {};
      if (resting) ending.push(resting.catch((error) => failed(name, error)).then(bench.cleanUp));
      else await bench.cleanUp();
    });
    console.error(`${name} took ${Math.round(time / 1000)} s on ${database}.\n`);
  }
  await Promise.all(ending);
  await shared.cleanUp();
}

const givenUrl = process.env.TEST_DATABASE_URL;
delete process.env.TEST_DATABASE_URL;
if (databases.includes("embedded")) {
  await makeEmptyDatabase();
  await runOn("embedded");
}
if (databases.includes("postgres")) {
  const throwaway = givenUrl ? null : await startPostgres();
  process.env.TEST_DATABASE_URL = givenUrl ?? throwaway.url;
  await runOn("postgres").finally(() => throwaway?.stop());
}

const machine = `${cpus().length} × ${cpus()[0].model}, Node ${process.version}`;
console.log(`${machine}, seed ${SEED}, ${(process.uptime() / 60).toFixed(1)} minutes\n\n${table.text()}`);
process.exit();
