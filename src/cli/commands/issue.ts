import type { Command } from "commander";
import { describeReceipt } from "@/lib/issues/receipt";
import { LIMITS } from "@/lib/platform/limits";
import { openClient } from "../client";
import { readInput } from "../input";
import { JSON_OPTION, type JsonOption, printResult } from "../output";

async function draft(file: string, options: JsonOption & { title?: string; to?: string }) {
  const { readReport } = await import("@/lib/issues/read-report");
  const { retryOnOutage } = await import("@/connector/reviews/wait");
  const fields = readReport(await readInput(file, "The report", LIMITS.document));
  if (!Object.entries(fields).some(([name, text]) => name !== "title" && text)) throw new Error("The report is empty.");
  const { client } = await openClient();
  const request = {
    ...fields,
    title: options.title ?? fields.title,
    repository: options.to,
    requestId: crypto.randomUUID(),
  };
  const receipt = await retryOnOutage(() => client.issue.draft.mutate(request));
  printResult({ value: receipt, text: describeReceipt(receipt) }, options);
}

async function list(options: JsonOption) {
  const { client } = await openClient();
  const drafts = await client.issue.list.query({ projectId: (await client.agent.whoami.query()).project.id });
  const lines = drafts.map(({ id, stage, title, filed }) =>
    [id, stage.padEnd(9), title, filed?.url ?? ""].join("  ").trimEnd(),
  );
  printResult({ value: drafts, text: lines.join("\n") || "There are no issue drafts." }, options);
}

export function addIssue(program: Command) {
  const issue = program.command("issue").description("draft an issue for an upstream project; a person submits it");
  issue
    .command("draft")
    .description("make a draft from a Markdown report, whose headings name the fields")
    .argument("<file>", 'the report, or "-" for standard input')
    .option("--title <title>", "the title (default: the report's first heading)")
    .option("--to <owner/name>", "the repository (default: the project's)")
    .option(...JSON_OPTION)
    .action(draft);
  issue
    .command("list")
    .description("list the project's drafts, and their status")
    .option(...JSON_OPTION)
    .action(list);
}
