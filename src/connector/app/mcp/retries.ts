import { isOutage } from "@/connector/repositories/request";
import { RESTART_MS, retryOnOutage } from "@/connector/reviews/wait";
import { MAX_WAIT_SECONDS } from "@/lib/reviews/tool-wait";
import type { Tool } from "@/server/app/api/router-type";

/** These tools are idempotent: the same input returns the same review. */
const WAITING_TOOLS = ["submit_plan", "ask", "wait_for_decision"];
const ADVICE = "This is not a decision, so do not start the work. Make the same call again, or tell the user.";

/**
 * Makes a waiting tool retry while the server is unreachable, and say that a failure is not an approval. Each answer of
 * "pending" costs a model turn, so a call that asks for the longest wait gets `longestMs` if that is more.
 */
export function withRetries(tool: Tool, longestMs: () => number): Tool {
  if (!WAITING_TOOLS.includes(tool.name)) return tool;
  return {
    ...tool,
    run(input, context) {
      const [start, askedMs] = [Date.now(), Number(input.waitSeconds) * 1000];
      const waitMs = input.waitSeconds === MAX_WAIT_SECONDS ? Math.max(askedMs, longestMs()) : askedMs;
      function attempt() {
        context.signal.throwIfAborted();
        return tool.run({ ...input, waitSeconds: Math.max(0, start + waitMs - Date.now()) / 1000 }, context);
      }
      return retryOnOutage(attempt, { until: start + Math.max(waitMs, RESTART_MS) }).catch((error) => {
        throw isOutage(error) ? new Error(`${error.message} ${ADVICE}`) : error;
      });
    },
  };
}
