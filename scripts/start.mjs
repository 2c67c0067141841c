import { installAndBuild } from "./set-up.mjs";

// npm passes a signal only to the shell that it started, which would end and leave the server running.
const parent = process.ppid;
setInterval(() => process.ppid === parent || process.kill(process.pid, "SIGTERM"), 250).unref();

await installAndBuild();
// Relative paths in the arguments are meant from where npm was called.
process.chdir(process.env.INIT_CWD ?? ".");
process.argv.splice(2, 0, "serve");
await import("../bin/countersign.js");
