// Usage: drive.mjs SCRIPT [ARGUMENT...]. Runs a TypeScript program that drives the built product and a browser.
import { installChromium } from "./chromium.mjs";
import { exitWith, runBin } from "./run.mjs";
import { installAndBuild } from "./set-up.mjs";

await installAndBuild();
await installChromium().catch(exitWith);
await runBin("tsx", process.argv.slice(2)).catch(exitWith);
