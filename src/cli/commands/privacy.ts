import { realpathSync } from "node:fs";
import type { Command } from "commander";
import { VCM_REPOSITORY } from "@/lib/issues/repository";
import { LIMITS } from "@/lib/platform/limits";
import { countOf } from "@/lib/platform/text/count";
import { readInput } from "../input";
import { inform, JSON_OPTION, type JsonOption, printResult } from "../output";

async function check(file: string, options: JsonOption & { redact?: boolean; to?: string }) {
  const [
    { findCheckout },
    { matchProject },
    { reviewText },
    { redact },
    { FINDING_GROUPS, reasonFor },
    { lineFinder },
  ] = await Promise.all([
    import("@/connector/repositories/checkout"),
    import("@/connector/issues/match"),
    import("@/lib/issues/privacy/review"),
    import("@/lib/issues/privacy/redact"),
    import("@/lib/platform/personal-data/finding"),
    import("@/lib/platform/text/line-finder"),
  ]);
  const text = await readInput(file, "The text", LIMITS.document, { keepsMark: true });
  const checkout = findCheckout();
  if (!checkout) inform("This is not a git checkout, so the text was not compared with a project.");
  const source = file === "-" ? undefined : realpathSync.native(file);
  const publicRepositories = [VCM_REPOSITORY, ...(options.to ? [options.to] : [])];
  const found = reviewText(text, checkout ? await matchProject(checkout, text, { publicRepositories, source }) : []);
  const lineAt = lineFinder(text);
  const findings = found.map((finding) => {
    const { kind, start } = finding;
    return { ...finding, group: FINDING_GROUPS[kind], reason: reasonFor(kind), line: lineAt(start) };
  });
  const redacted = redact(text, found);
  const lines = [...new Set(findings.map(({ line, label, reason }) => `${file}:${line}: ${label}. ${reason}`))];
  const summary =
    found.length > 0 ? `${countOf(found.length, "finding")}. --redact prints the text without them.` : "No findings.";
  const output = options.redact ? redacted.replace(/\n$/, "") : [...lines, summary].join("\n");
  printResult({ value: { findings, redacted }, text: output, negative: found.length > 0 }, options);
}

export function addPrivacy(program: Command) {
  program
    .command("privacy")
    .description("check a text before it is published")
    .command("check")
    .description("look for credentials, personal details and this checkout's private material; exit 1 on any finding")
    .argument("<file>", 'the text, or "-" for standard input')
    .option("--redact", "print the text with a placeholder for each finding")
    .option("--to <owner/name>", "the public repository that the text is for, whose name is not reported")
    .option(...JSON_OPTION)
    .action(check);
}
