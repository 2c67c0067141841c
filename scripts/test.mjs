// Usage: test.mjs [unit] [api] [browser] [corpus]. With no argument it runs all that need nothing outside the project.
// Each suite's counts are left in test-reports/.
import { installChromium } from "./chromium.mjs";
import { run, runBin } from "./run.mjs";
import { install } from "./set-up.mjs";

const installTool = (name) => () =>
  run(process.execPath, ["scripts/test-tools.mjs", name], { stdio: ["ignore", "ignore", "inherit"] });

const PREPARATIONS = {
  build: () => run(process.execPath, ["scripts/build.mjs"]),
  chromium: installChromium,
  claude: installTool("claude"),
  codex: installTool("codex"),
  github: installTool("github"),
};

const NEEDS = {
  unit: [],
  api: ["build", "claude", "codex", "github"],
  browser: ["build", "chromium", "claude", "github"],
  corpus: ["build", "claude"],
};

function runSuite(suite) {
  const report = `test-reports/${suite}${process.env.TEST_DATABASE_URL ? "-postgres" : ""}.json`;
  return suite === "browser"
    ? runBin("@playwright/test", ["test", "--reporter=list,json"], { env: { PLAYWRIGHT_JSON_OUTPUT_FILE: report } })
    : runBin("vitest", [
        "run",
        `--project=${suite}`,
        "--reporter=default",
        "--reporter=json",
        `--outputFile=${report}`,
      ]);
}

const succeeds = (work) =>
  work.then(
    () => true,
    (error) => {
      console.error(error.message);
      return false;
    },
  );

const suites = process.argv.length > 2 ? process.argv.slice(2) : ["unit", "api", "browser"];
if (!suites.every((suite) => Object.hasOwn(NEEDS, suite))) {
  console.error(`The suites are: ${Object.keys(NEEDS).join(", ")}.`);
  process.exit(2);
}

await install();
// They all start now, side by side, and a suite waits only for its own.
const needed = [...new Set(suites.flatMap((suite) => NEEDS[suite]))];
const prepared = new Map(needed.map((name) => [name, succeeds(PREPARATIONS[name]())]));

const failed = [];
for (const suite of suites) {
  const isReady = (await Promise.all(NEEDS[suite].map((name) => prepared.get(name)))).every(Boolean);
  if (!isReady || !(await succeeds(runSuite(suite)))) failed.push(suite);
}
if (failed.length > 0) console.error(`Failed: ${failed.join(", ")}`);
process.exitCode = failed.length > 0 ? 1 : 0;
