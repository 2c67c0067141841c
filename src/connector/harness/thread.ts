import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { Refusal } from "@/lib/platform/refusal";
import type { THREAD_JOBS, ThreadMessage } from "./thread-worker";

type Jobs = typeof THREAD_JOBS;
export type Progress = (done: number, total: number) => void;

/** Runs a job in a worker thread, so that it does not delay the write gate. */
export function runInWorker<Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  onProgress?: Progress,
) {
  return new Promise<Awaited<ReturnType<Jobs[Name]>>>((resolve, reject) => {
    new Worker(join(import.meta.dirname, "thread-worker.js"), { workerData: { name, input } })
      .on("message", (message: ThreadMessage) => {
        if ("progress" in message) onProgress?.(...message.progress);
        else if ("refusal" in message) reject(new Refusal(message.refusal.code, message.refusal.message));
        else resolve(message.output as never);
      })
      .on("error", reject);
  });
}
