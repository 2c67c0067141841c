import { endWithParent } from "./run.mjs";
import { installAndBuild } from "./set-up.mjs";

endWithParent();
await installAndBuild();
// Relative paths in the arguments are meant from where npm was called.
process.chdir(process.env.INIT_CWD ?? ".");
process.argv.splice(2, 0, "serve");
await import("../bin/countersign.js");
