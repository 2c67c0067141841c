// Usage: npm run bench -- [ROW...]. Each file in rows/ measures the built product; with no argument, all of them do.
// Set TEST_DATABASE_URL to measure on Postgres, and BENCH_SEED to repeat a run's inputs.
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import makeEmptyDatabase from "../e2e/support/empty-database";
import { createBench, type Figure, type Row } from "./support/bench";
import { SEED } from "./support/inputs";

const known = readdirSync(new URL("rows", import.meta.url)).map((file) => basename(file, ".ts"));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
if (!chosen.every((name) => known.includes(name))) throw new Error(`The rows are: ${known.join(", ")}.`);

const rounded = (value: number) =>
  (value >= 100 ? Math.round(value) : Number(value.toPrecision(2))).toLocaleString("en");

function print({ name, value, unit = "ms", atMost, atLeast, note = "" }: Figure) {
  const limit = atMost ?? atLeast;
  const isMet = value <= (atMost ?? value) && value >= (atLeast ?? value);
  const target =
    limit === undefined ? "" : `${atMost === undefined ? "≥" : "≤"} ${rounded(limit)} ${isMet ? "met" : "MISSED"}`;
  console.log(`| ${name} | ${rounded(value)} ${unit} | ${target} | ${note} |`);
}

await makeEmptyDatabase();
console.log(
  `${process.env.TEST_DATABASE_URL ? "Postgres" : "Embedded database"}, Node ${process.version}, seed ${SEED}\n`,
);
console.log("| What | Measured | Target | Note |\n|---|---|---|---|");
for (const name of chosen) {
  const row: Row = (await import(`./rows/${name}.ts`)).default;
  const bench = createBench(print);
  try {
    await row(bench);
  } catch (error) {
    console.error(`${name} failed:`, error);
    process.exitCode = 1;
  } finally {
    await bench.cleanUp();
  }
}
process.exit();
