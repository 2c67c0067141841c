import { installChromium } from "./chromium.mjs";
import { runBin } from "./run.mjs";
import { installAndBuild } from "./set-up.mjs";

installAndBuild();
await installChromium();
runBin("tsx", ["bench/run.ts", ...process.argv.slice(2)]);
