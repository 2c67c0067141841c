// Usage: test.mjs [unit] [api] [browser] [system] [agents] [engines] [corpus]. With no argument it runs the first three.
// Each suite's counts are left in test-reports/.
import { installChromium } from "./chromium.mjs";
import { run, runBin } from "./run.mjs";
import { install } from "./set-up.mjs";

const installTool =
  (...names) =>
  () =>
    run(process.execPath, ["scripts/test-tools.mjs", ...names], { stdio: ["ignore", "ignore", "inherit"] });

const PREPARATIONS = {
  build: () => run(process.execPath, ["scripts/build.mjs"]),
  chromium: installChromium,
  claude: installTool("claude"),
  codex: installTool("codex"),
  otherAgents: installTool("opencode", "gemini", "copilot"),
  geckodriver: installTool("geckodriver"),
  gits: installTool("new-git", "old-git"),
  github: installTool("github"),
};

const NEEDS = {
  unit: [],
  api: ["build", "github"],
  browser: ["build", "chromium", "claude", "github"],
  system: ["build", "chromium", "claude", "codex", "github", "gits"],
  agents: ["build", "codex", "otherAgents"],
  engines: ["build", "geckodriver"],
  corpus: ["build", "claude"],
};

const reportOf = (name) => `test-reports/${name}${process.env.TEST_DATABASE_URL ? "-postgres" : ""}.json`;

const vitest = (suite) =>
  runBin("vitest", [
    "run",
    `--project=${suite}`,
    "--reporter=default",
    "--reporter=json",
    `--outputFile=${reportOf(suite)}`,
  ]);

const playwright = (suite) =>
  runBin("@playwright/test", ["test", `--project=${suite}`, "--reporter=list,json"], {
    env: { PLAYWRIGHT_JSON_OUTPUT_FILE: reportOf(`${suite}-playwright`) },
  });

const runnersOf = (suite) => ({ browser: [playwright], system: [vitest, playwright] })[suite] ?? [vitest];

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

const failed = new Set();
for (const suite of suites) {
  const isReady = (await Promise.all(NEEDS[suite].map((name) => prepared.get(name)))).every(Boolean);
  for (const runner of runnersOf(suite)) if (!isReady || !(await succeeds(runner(suite)))) failed.add(suite);
}
if (failed.size > 0) console.error(`Failed: ${[...failed].join(", ")}`);
process.exitCode = failed.size > 0 ? 1 : 0;
