// Serves the checkout with sample data, and follows its edits.
// Everything that it stores is in .dev/NAME, which --reset empties.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { endWithParent } from "./run.mjs";
import { install } from "./set-up.mjs";

function readOptions() {
  try {
    const { values } = parseArgs({
      options: {
        port: { type: "string", default: "4500" },
        data: { type: "string", default: "default" },
        reset: { type: "boolean", default: false },
      },
    });
    if (!/^\d+$/.test(values.port)) throw new Error("--port takes a number.");
    if (!/^[\w-]+$/.test(values.data)) throw new Error("--data takes a name of letters, digits and dashes.");
    return values;
  } catch ({ message }) {
    console.error(`${message}\nUsage: npm run dev -- [--port NUMBER] [--data NAME] [--reset]`);
    process.exit(2);
  }
}

const { port, data, reset } = readOptions();
endWithParent();
await install();
const { develop } = await import("./dev/develop.mjs");
await develop({ port: Number(port), folder: resolve(join(".dev", data)), reset });
