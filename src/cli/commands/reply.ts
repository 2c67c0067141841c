import type { Command } from "commander";
import { LIMITS } from "@/lib/platform/limits";
import { openClient } from "../client";
import { examples } from "../help";
import { readInput } from "../input";
import { JSON_OPTION, type JsonOption, printResult } from "../output";

async function reply(questionId: string, given: string, options: JsonOption) {
  const { retryOnOutage } = await import("@/connector/reviews/wait");
  const { redactCredentials } = await import("@/lib/platform/credentials/scan");
  const text = redactCredentials(given === "-" ? await readInput(given, "The answer", LIMITS.message) : given);
  const { client } = await openClient();
  const posted = await retryOnOutage(() => client.comment.reply.mutate({ questionId, text }));
  printResult({ value: posted, text: posted.message }, options);
}

export function addReply(program: Command) {
  program
    .command("reply")
    .description("answer a reviewer's question, in its thread")
    .argument("<id>", "the question's id")
    .argument("<text>", 'the answer, or "-" for standard input')
    .option(...JSON_OPTION)
    .addHelpText(...examples("reply QUESTION_ID 'Because the cache is shared.'"))
    .action(reply);
}
