// Usage: drive.mjs SCRIPT [ARGUMENT...]. Runs a TypeScript program that drives the built product and a browser.
import { installChromium } from "./chromium.mjs";
import { runBin } from "./run.mjs";
import { installAndBuild } from "./set-up.mjs";

installAndBuild();
await installChromium();
runBin("tsx", process.argv.slice(2));
