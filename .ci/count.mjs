// Usage: count.mjs PASSED_CHECKS [FAILED_CHECK...]. Adds the suites' reports to the whole checks that it is given.
// Failures are repeated here, since the end of a long log is often all that is kept.
import { existsSync, readdirSync, readFileSync } from "node:fs";

const MESSAGE_LINES = 20;

const testsOfVitest = ({ testResults }) =>
  testResults.flatMap(({ name, message, assertionResults }) => [
    ...(message ? [{ name, status: "failed", message }] : []),
    ...assertionResults.map(({ fullName, status, failureMessages }) => ({
      name: `${name}: ${fullName}`,
      status,
      message: failureMessages.join("\n"),
    })),
  ]);

const PLAYWRIGHT_STATUSES = { expected: "passed", unexpected: "failed", skipped: "skipped" };

const testsOfPlaywright = ({ specs = [], suites = [] }) => [
  ...specs.map(({ file, title, tests: [{ status, results }] }) => ({
    name: `${file}: ${title}`,
    status: PLAYWRIGHT_STATUSES[status],
    message: results[0]?.errors[0]?.message ?? "",
  })),
  ...suites.flatMap(testsOfPlaywright),
];

const tests = (existsSync("test-reports") ? readdirSync("test-reports") : []).flatMap((file) => {
  const report = JSON.parse(readFileSync(`test-reports/${file}`, "utf8"));
  return (report.testResults ? testsOfVitest(report) : testsOfPlaywright(report)).map((test) => ({ ...test, file }));
});

const [passedChecks, ...failedChecks] = process.argv.slice(2);
const failedTests = tests.filter(({ status }) => status === "failed");
for (const { file, name, status } of tests) {
  if (status === "skipped") console.log(`SKIPPED (${file}) ${name}`);
}
for (const { file, name, message } of failedTests) {
  console.log(`FAILED (${file}) ${name}\n${message.split("\n", MESSAGE_LINES).join("\n")}\n`);
}
for (const check of failedChecks) console.log(`FAILED ${check}`);

const passed = Number(passedChecks) + tests.filter(({ status }) => status === "passed").length;
const failed = failedChecks.length + failedTests.length;
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
