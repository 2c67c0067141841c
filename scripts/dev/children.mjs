// The long-running programs of `npm run dev`, so that none outlives it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

const MAX_STOP_MS = 5_000;

const running = new Set();
let isEnding = false;

/** Starts a Node program. `ready` resolves when it prints a line that matches `readyLine`, and rejects if it ends first. */
export function startChild(name, args, { readyLine, ...options }) {
  if (isEnding) throw new Error(`The ${name} was not started, since everything is stopping.`);
  const program = spawn(process.execPath, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(program, "exit").then(() => running.delete(child));
  const ready = new Promise((resolve, reject) => {
    let isReady = false;
    for (const stream of [program.stdout, program.stderr]) {
      createInterface(stream).on("line", (line) => {
        if (!isReady && readyLine.test(line)) {
          isReady = true;
          resolve();
        } else if (line && !isEnding && stream === program.stderr) {
          console.error(`[${name}] ${line}`);
        }
      });
    }
    program.once("close", () => reject(new Error(`The ${name} did not start.`)));
  });
  const child = {
    ready,
    async stop() {
      program.kill();
      const deadline = setTimeout(() => program.kill("SIGKILL"), MAX_STOP_MS);
      await exited;
      clearTimeout(deadline);
    },
  };
  running.add(child);
  return child;
}

export async function stopChildren() {
  isEnding = true;
  await Promise.all([...running].map((child) => child.stop()));
}
