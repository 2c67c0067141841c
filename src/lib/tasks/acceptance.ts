import { type Loose, objectsIn, textIn } from "@/lib/platform/loose";
import { parse } from "@/lib/platform/markdown/parse";
import { normalize } from "@/lib/platform/markdown/source";

export const MAX_COMMANDS = 40;
export const MAX_COMMAND_LENGTH = 2_000;

export interface AcceptanceCommand {
  command: string;
  source: "project" | "plan";
}

const ACCEPTANCE = /^\W*(?:\d+\W+)?acceptance\b/i;
const VERIFICATION =
  /^\W*(?:\d+\W+)?(?:verification|verify|validation|testing|tests?|test plan)\W*(?:plan|steps|contract)?$/i;
const SHELLS = ["", "sh", "bash", "zsh", "shell", "console"];

/** Commands that run a check and exit. Starting a server or opening a page does not count. */
const CHECKS = [
  /(?:npm|pnpm|yarn|bun|deno)(?: run| task)? (?:test|lint|build|check|typecheck|type-check)(?::[\w-]+)*/,
  /(?:npx |bunx |pnpm exec )?(?:jest|vitest run|tsc|eslint|biome check|playwright test)/,
  /(?:uv run |poetry run |python3? -m )?(?:pytest|unittest|mypy|ruff check|tox)/,
  /(?:go (?:test|vet|build)|cargo (?:test|check|build|clippy)|node --test)/,
  /(?:make|just|mvn|gradle|\.\/gradlew|dotnet|swift|mix) (?:test|check|lint|build|verify)/,
  /(?:bundle exec )?(?:rspec|rake test)/,
];
const CHECK = new RegExp(
  `^(?:cd [\\w./-]+ && )?(?:${CHECKS.map(({ source }) => source).join("|")})(?: [\\w ./:=@*,"'-]*)?$`,
);

const isCheck = (command: string) => CHECK.test(command) && !/watch|--ui\b|--fix\b|--write\b/.test(command);

function commandLines(script: string, language: string): string[] {
  const lines = script
    .replaceAll("\\\n", " ")
    .split("\n")
    .map((line) => line.trim());
  // If any line has a prompt, the other lines are output.
  const prompted = language === "console" || lines.some((line) => line.startsWith("$ "));
  const typed = prompted ? lines.filter((line) => line.startsWith("$ ")).map((line) => line.slice(2)) : lines;
  return typed.filter((line) => line && !line.startsWith("#"));
}

const usable = (commands: string[]) => [...new Set(commands)].filter(Boolean);

/**
 * Each line of a shell block under an "Acceptance" heading. From the prose of that section, and from a "Verification"
 * or "Testing" section, only well-known checks are taken.
 */
export function commandsOfPlan(markdown: string): string[] {
  const tokens = parse(normalize(markdown)) ?? [];
  const commands: string[] = [];
  let section: { level: string; explicit: boolean } | null = null;
  for (const [index, { type, tag, info, content, children, level }] of tokens.entries()) {
    if (type === "heading_open" && level === 0 && !(section && tag > section.level)) {
      const heading = tokens[index + 1]?.content ?? "";
      const explicit = ACCEPTANCE.test(heading);
      section = explicit || VERIFICATION.test(heading) ? { level: tag, explicit } : null;
    }
    if (!section) continue;
    const language = info.trim().toLowerCase();
    if (type === "fence" && SHELLS.includes(language)) {
      const lines = commandLines(content, language);
      const declared = section.explicit && language !== "";
      // After a change of folder, a line on its own would mean something else.
      if (!declared && lines.some((line) => /^cd \S+$/.test(line))) continue;
      for (const line of lines) if (declared || isCheck(line)) commands.push(line);
    }
    for (const span of children ?? [])
      if (span.type === "code_inline" && isCheck(span.content)) commands.push(span.content);
  }
  return usable(commands);
}

export const commandsOfContract = (contract: Loose) =>
  usable(objectsIn(contract.validations).map(({ command }) => textIn(command).trim()));

/** The project's always apply, so that no plan can make its own work easier to pass. */
export const acceptanceOf = (project: string[], plan: string[]): AcceptanceCommand[] => [
  ...project.map((command) => ({ command, source: "project" as const })),
  ...plan.filter((command) => !project.includes(command)).map((command) => ({ command, source: "plan" as const })),
];
