// Adds the suites' reports to the counts of whole checks that it is given.
import { existsSync, readdirSync, readFileSync } from "node:fs";

let [passed, failed] = process.argv.slice(2).map(Number);
for (const name of existsSync("test-reports") ? readdirSync("test-reports") : []) {
  const { stats, numPassedTests, numFailedTests } = JSON.parse(readFileSync(`test-reports/${name}`, "utf8"));
  passed += stats?.expected ?? numPassedTests;
  failed += stats?.unexpected ?? numFailedTests;
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
