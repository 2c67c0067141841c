import { installChromium } from "./chromium.mjs";
import { exitWith } from "./run.mjs";
import { install } from "./set-up.mjs";

await install();
await installChromium().catch(exitWith);
await import("./dev/check.mjs");
