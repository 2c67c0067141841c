// Usage: dev.mjs [--port NUMBER] [--data NAME] [--reset]. Serves the checkout with sample data, and follows its edits.
// Everything that it stores is in .dev/NAME, which --reset empties.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { endWithParent } from "./run.mjs";
import { install } from "./set-up.mjs";

const { port, data, reset } = parseArgs({
  options: {
    port: { type: "string", default: "4500" },
    data: { type: "string", default: "default" },
    reset: { type: "boolean", default: false },
  },
}).values;
if (!/^[\w-]+$/.test(data)) throw new Error("--data takes a name of letters, digits and dashes.");

endWithParent();
await install();
const { develop } = await import("./dev/develop.mjs");
await develop({ port: Number(port), folder: resolve(join(".dev", data)), reset });
