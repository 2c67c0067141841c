// Usage: test.mjs [unit] [api] [browser] [corpus]. With no argument it runs all that need nothing outside the project.
// Each suite's counts are left in test-reports/.
import { spawnSync } from "node:child_process";
import { installChromium } from "./chromium.mjs";
import { binOf, run } from "./run.mjs";
import { installAndBuild } from "./set-up.mjs";

const suites = process.argv.length > 2 ? process.argv.slice(2) : ["unit", "api", "browser"];

installAndBuild();
await installChromium();
run(process.execPath, ["scripts/test-tools.mjs", "claude", "codex", "github"]);

function passes(suite) {
  const report = `test-reports/${suite}${process.env.TEST_DATABASE_URL ? "-postgres" : ""}.json`;
  const command =
    suite === "browser"
      ? [binOf("@playwright/test"), "test", "--reporter=list,json"]
      : [
          binOf("vitest"),
          "run",
          `--project=${suite}`,
          "--reporter=default",
          "--reporter=json",
          `--outputFile=${report}`,
        ];
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: report };
  return spawnSync(process.execPath, command, { stdio: "inherit", env }).status === 0;
}

const failed = suites.filter((suite) => !passes(suite));
if (failed.length > 0) console.error(`Failed: ${failed.join(", ")}`);
process.exitCode = failed.length > 0 ? 1 : 0;
