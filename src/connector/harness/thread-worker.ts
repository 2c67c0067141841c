import { parentPort, workerData } from "node:worker_threads";
import { redactCredentials } from "@/lib/platform/credentials/scan";
import type { Answer } from "@/lib/platform/operation";
import { pathsMentionedIn } from "@/lib/platform/paths/mentions";
import { Refusal } from "@/lib/platform/refusal";
import { makeCopy } from "./engineer/copy";
import { proposeFixedHarness } from "./fixed/propose";
import type { Progress } from "./thread";

export const THREAD_JOBS = {
  makeCopy,
  proposeFixedHarness,
  findMentions: ({ markdown, worktree }: { markdown: string; worktree: string }) =>
    pathsMentionedIn(markdown, worktree),
  maskText: (text: string) => redactCredentials(text),
};
export type ThreadMessage = Answer | { progress: Parameters<Progress> };

const post = (message: ThreadMessage) => parentPort?.postMessage(message);
const { name, input } = workerData as { name: keyof typeof THREAD_JOBS; input: never };

try {
  post({ output: await THREAD_JOBS[name](input, (...progress) => post({ progress })) });
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  post({ refusal: { code: error.code, message: error.message } });
}
